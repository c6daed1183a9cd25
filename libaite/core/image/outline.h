/* Showing where on its screenshot a test failed. */
#pragma once

#include "core/base/base.h"

/*
 * Writes outlined and cropped copies beside the screenshot at `path`, and names them in the
 * failure's `outlined` and `crop`. Does nothing when no box of the failure is in the picture.
 */
int outline_failure(cJSON *failure, const char *path, struct error *err);
