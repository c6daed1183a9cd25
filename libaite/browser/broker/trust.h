/* Making Chrome trust the certificates of --trust, for one start. */
#pragma once

#include "core/base/base.h"

/*
 * Writes the authorities in a PEM file into the profile's preferences, or with NULL takes earlier
 * ones out. `keys` gets the hashes of the other certificates' keys, as Chrome's flag lists them.
 */
int trust_prepare(const char *profile, const char *file, struct buf *keys, struct error *err);
