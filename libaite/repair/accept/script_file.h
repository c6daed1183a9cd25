/* A script's file as UTF-8 text, saved again the way it was: encoding, BOM, mode and links. */
#pragma once

#include "core/base/base.h"

char *script_file_read(const char *path, struct error *err);
/* Replaces the text, unless the file no longer holds `before`. */
int script_file_replace(const char *path, const char *before, const char *after, struct error *err);
