/* The documents that an editor has open, which stand in for their files. */
#pragma once

#include "write/editor/document.h"
#include "write/editor/last_run.h"

struct buffer {
	struct buffer *next;
	char *uri;
	struct document document;
	struct last_run last_run;
	cJSON *findings; /* as last published: see findings.h */
	bool unchecked;  /* something has changed since then */
};

/* Starts as {0}. */
struct workspace {
	struct buffer *buffers;
	bool sealed; /* no document has a file, so nothing is read from the disk */
};

struct buffer *workspace_find(const struct workspace *workspace, const char *uri);
/* Opens the document, or replaces its text. */
struct buffer *workspace_put(struct workspace *workspace, const char *uri, const char *text);
void workspace_close(struct workspace *workspace, struct buffer *buffer);

/* A script_loader, whose arg is the workspace. */
int workspace_load(const char *path, struct buf *out, void *workspace, struct error *err);
/* An open document's text, else the file's as UTF-8, else NULL. */
char *workspace_text(const struct workspace *workspace, const char *path);

char *uri_from_path(const char *path);
