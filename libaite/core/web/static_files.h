/* Answering a request with a file from one folder. */
#pragma once

#include "core/web/http_server.h"

/*
 * Sends the file at `path` under the folder, or a folder's index.html. Dot files, and whatever
 * ".." or a link would reach outside the folder, are not found.
 */
void http_reply_file(struct http_request *request, const char *folder, const char *path);
/* By the file's ending. Text in another encoding than UTF-8 is left to declare its own. */
char *media_type(const char *file, const struct buf *content);
