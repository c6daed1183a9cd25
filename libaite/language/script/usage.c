/* Keeping a test and a file, with their fragments, within their limits. */
#include "language/script/bounds.h"
#include "language/script/parser.h"

void usage_spend(struct usage *usage, const struct line *line, size_t bytes)
{
	usage->bytes += bytes + 1;
	usage->statements += line->words > 0;
	usage->words += line->words;
}

int usage_check(const struct parser *parser, struct span span, struct fault *fault)
{
	const struct {
		bool over;
		const char *whole;
		int limit;
		const char *unit;
	} limits[] = {
#define LIMIT(used, whole, limit, unit) {(used) > (limit), whole, limit, unit}
		LIMIT(parser->usage.statements, "test", SCRIPT_MAX_TEST_STATEMENTS, "statements"),
		LIMIT(parser->usage.words, "test", SCRIPT_MAX_TEST_WORDS, "words"),
		LIMIT(parser->usage.bytes, "test", SCRIPT_MAX_TEST_BYTES, "bytes"),
		LIMIT(parser->total.statements, "file", SCRIPT_MAX_FILE_STATEMENTS, "statements"),
		LIMIT(parser->total.bytes, "file", SCRIPT_MAX_FILE_BYTES, "bytes"),
#undef LIMIT
	};

	for (size_t i = 0; i < COUNT_OF(limits); i++) {
		if (limits[i].over)
			return fault_set(fault, "E007", span,
					 "the %s, with its fragments, is over the limit of %d %s",
					 limits[i].whole, limits[i].limit, limits[i].unit);
	}
	return 0;
}
