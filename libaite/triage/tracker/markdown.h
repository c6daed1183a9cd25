/* Text inside an issue that stays text: no quick action, mention, reference or markup fires. */
#pragma once

#include "core/base/base.h"

/* One line of code, within a line. */
void markdown_code(struct buf *out, const char *text);
/* A block of code, followed by a blank line. */
void markdown_block(struct buf *out, const char *text);
/* A link or picture's destination. */
void markdown_address(struct buf *out, const char *url);
/* A title knows no code, so it keeps only characters that mean nothing there. */
char *markdown_title(const char *text);
