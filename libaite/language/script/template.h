/* Templates: text in which {{name}} stands for a variable and {{{}} for a literal brace. */
#pragma once

#include "core/base/base.h"

/*
 * Called for each piece in order: literal text (already unescaped), or a variable's name as
 * written, such as "id" or "env:HOME". Returns 0, or -1 to stop.
 */
typedef int template_visitor(const char *piece, bool is_variable, void *arg, struct error *err);

int template_each(const char *template, template_visitor *visit, void *arg, struct error *err);
/* The template that expands to exactly this text. */
char *template_from_text(const char *text);
/* A template's text with its variables left as "{{name}}": for names and messages. */
char *template_display(const char *template);
bool template_has_variable(const char *template);

/* Build a template piece by piece. */
void template_add_text(struct buf *template, const char *text, size_t length);
void template_add_variable(struct buf *template, const char *name);

/* The length of the plain variable name that text starts with, or 0. */
size_t template_name_length(const char *text);
/* The length of the "{{name}}" or "{{env:NAME}}" that text starts with, or 0. */
size_t template_variable_length(const char *text);
