/* FNV-1a. Locks hold these values, so they never change. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START 2166136261U

static inline uint32_t hash_mix(uint32_t hash, uint32_t value)
{
	return (hash ^ value) * 16777619U;
}

static inline uint32_t hash_bytes(const char *bytes, size_t length)
{
	uint32_t hash = HASH_START;

	for (size_t i = 0; i < length; i++)
		hash = hash_mix(hash, (unsigned char)bytes[i]);
	return hash;
}

/* The 64-bit one, for names that must not meet by chance. */
static inline uint64_t hash_text(const char *text)
{
	uint64_t hash = 14695981039346656037U;

	for (; *text; text++)
		hash = (hash ^ (unsigned char)*text) * 1099511628211U;
	return hash;
}
