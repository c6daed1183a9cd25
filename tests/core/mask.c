/* Masking: known spellings, then seeded random secrets in random spellings. */
#include "core/secret/mask.h"

#include "check.h"
#include "core/base/encoding.h"
#include "core/base/url.h"
#include "core/secret/credentials.h"

#define HIDDEN MASK_STAND_IN

static char *masked(const char *secret, const char *text)
{
	struct mask mask = {0};

	mask_add(&mask, secret);
	char *result = mask_text(&mask, text);
	mask_release(&mask);
	return result;
}

static void test_spellings(void)
{
	static const char secret[] = "p@ss \"wörd\"/<&>+😀";
	static const char *const spellings[] = {
		secret,
		"p%40ss%20%22w%C3%B6rd%22%2F%3C%26%3E%2B%F0%9F%98%80",
		"p@ss%20%22w%c3%b6rd%22/%3c&%3e+%f0%9f%98%80",
		"p%40ss+%22w%C3%B6rd%22%2F%3C%26%3E%2B%F0%9F%98%80",
		"p%2540ss%2520%2522w%25C3%25B6rd%2522%252F%253C%2526%253E%252B%25F0%259F%2598%2580",
		"p@ss \\\"w\\u00f6rd\\\"\\/\\u003c\\u0026\\u003e+\\ud83d\\ude00",
		"p@ss &quot;w&#246;rd&#x22;/&lt;&amp;&gt;+&#x1F600;",
		"p%40ss%20%5C%22w%C3%B6rd%5C%22%2F%3C%26%3E%2B%F0%9F%98%80",
		"P@SS \"WÖRD\"/<&>+😀",
		"p@ss\n\t \"wo\xCC\x88rd\"/<&>+😀",
	};

	for (size_t i = 0; i < COUNT_OF(spellings); i++) {
		AUTO_FREE char *text = xformat("[%s]", spellings[i]);

		CHECK_NEW_TEXT(masked(secret, text), "[" HIDDEN "]");
	}
	CHECK_NEW_TEXT(masked("hunter2", "68756E74657232"), HIDDEN);
	CHECK_NEW_TEXT(masked("hunter2", "Basic YWxpY2U6aHVudGVyMg=="), "Basic YWxpY2U6" HIDDEN);
	CHECK_NEW_TEXT(masked("  two  words\n", "<two words>"), "<" HIDDEN ">");
	CHECK_NEW_TEXT(masked("100%41\\n&lt;", "100%2541%5Cn%26lt%3B"), HIDDEN);
	CHECK_NEW_TEXT(masked("++", "a++b c"), "a" HIDDEN "b c");
}

static void test_what_stays(void)
{
	CHECK_NEW_TEXT(masked("", "text"), "text");
	CHECK_NEW_TEXT(masked(" ", "a b"), "a b");
	CHECK_NEW_TEXT(masked("hunter2", "hunter3 50% \\u12 &#; &#x; \\ud83d %"),
		       "hunter3 50% \\u12 &#; &#x; \\ud83d %");
}

static void test_several_secrets(void)
{
	struct mask mask = {0};
	AUTO_JSON cJSON *tree = json_build("{abcdef:['x abcdef', {n:1, s:'defghi'}]}");

	mask_add(&mask, "abcdef");
	mask_add(&mask, "defghi");
	mask_add(&mask, "abcdef");
	CHECK(cJSON_GetArraySize(mask.secrets) == 2);
	CHECK_NEW_TEXT(mask_text(&mask, "<abcdefghi> abcdef"), "<" HIDDEN "> " HIDDEN);
	mask_json(&mask, tree);
	CHECK_NEW_TEXT(json_print(tree),
		       "{\"abcdef\":[\"x " HIDDEN "\",{\"n\":1,\"s\":\"" HIDDEN "\"}]}");
	mask_release(&mask);
}

static void test_many_secrets_and_a_wider_mask(void)
{
	struct mask run = {0};
	struct mask test = {.wider = &run};

	CHECK(mask_is_empty(&test));
	for (int row = 0; row < 1000; row++) {
		AUTO_FREE char *password = xformat("tulip-%d", row * 2);

		mask_add(&run, password);
	}
	CHECK(!mask_is_empty(&test));
	mask_add(&test, "own");
	CHECK_NEW_TEXT(mask_text(&test, "tulip-1998, TULIP-20, tulip-21, tulip-1, own, ow"),
		       HIDDEN ", " HIDDEN ", " HIDDEN "1, tulip-1, " HIDDEN ", ow");
	CHECK_NEW_TEXT(mask_text(&run, "own"), "own");
	AUTO_JSON cJSON *all = mask_list(&test);
	CHECK(cJSON_GetArraySize(all) == 1001);
	mask_release(&test);
	mask_release(&run);
}

static unsigned seed = 20240229;

static char *random_secret(void)
{
	static const char *const pieces[] = {"a", "Z", "7", " ", "%", "\\", "&",  "+", "\"", "/",
					     "<", "é", "ß", "=", "n", "41", "語", "😀", "#",  ";"};
	struct buf secret = {0};

	buf_add_char(&secret, 'q');
	for (int count = 8 + rand_r(&seed) % 12; count > 0; count--)
		buf_add_text(&secret, pieces[rand_r(&seed) % COUNT_OF(pieces)]);
	buf_add_char(&secret, 'q');
	return buf_detach(&secret);
}

/* Escapes what it must, and the rest by chance, as one encoder or another would. */
static char *escape_at_random(const char *text, int escaping)
{
	struct buf out = {0};

	while (*text) {
		const char *start = text;
		int32_t codepoint = text_next(&text);
		AUTO_FREE char *character = xstrndup(start, text - start);
		AUTO_FREE char *encoded = url_encode(character);
		bool may_stay = codepoint != "%\\&"[escaping];

		if ((may_stay && rand_r(&seed) % 2) || (escaping == 1 && codepoint > 0xFFFF))
			buf_add_text(&out, character);
		else if (escaping == 0)
			buf_add_text(&out, encoded);
		else if (escaping == 1)
			buf_format(&out, "\\u%04x", (unsigned)codepoint);
		else
			buf_format(&out, "&#%d;", codepoint);
	}
	return buf_detach(&out);
}

static void check_escaped(const char *secret)
{
	AUTO_FREE char *once = escape_at_random(secret, rand_r(&seed) % 3);
	AUTO_FREE char *twice = escape_at_random(once, rand_r(&seed) % 3);
	AUTO_FREE char *text = xformat("(%s|%s)", once, twice);

	CHECK_NEW_TEXT(masked(secret, text), "(" HIDDEN "|" HIDDEN ")");
}

/* What is left is the other bytes' share, and at most one shared character at each edge. */
static void check_inside_base64(const char *secret)
{
	int before = rand_r(&seed) % 7;
	int after = rand_r(&seed) % 7;
	AUTO_FREE char *bytes = xformat("%.*s%s%.*s", before, "alice:!", secret, after, "?>~?>~?");
	AUTO_FREE char *encoded = base64_encode(bytes, strlen(bytes));
	AUTO_FREE char *in_url = url_encode(encoded);
	AUTO_FREE char *result = masked(secret, in_url);
	AUTO_FREE char *left = url_decode(result, strlen(result));
	const char *hidden = strstr(left, HIDDEN);

	CHECK(hidden && hidden - left <= (before * 8 + 5) / 6);
	CHECK(hidden && (int)strcspn(hidden + strlen(HIDDEN), "=") <= after * 8 / 6 + 2);
}

static void test_regrouped(void)
{
	CHECK_NEW_TEXT(masked("4111222233334444", "a 4111 2222-3333.4444 b"), "a " HIDDEN " b");
	CHECK_NEW_TEXT(masked("a:b*c", "export-a_b_c.txt"), "export-" HIDDEN ".txt");
	CHECK_NEW_TEXT(masked("1234567", "12 345 67"), "12 345 67");
}

static void test_unnamed_credentials(void)
{
	CHECK_NEW_TEXT(credentials_hide("{\"session\": {\"user\": \"ann\", \"Tokens\": [\"a\"]}}"),
		       "{\"session\":{\"user\":\"ann\",\"Tokens\":[\"" HIDDEN "\"]}}");
	CHECK_NEW_TEXT(credentials_hide("q=token&_csrf=abc&n=1"), "q=token&_csrf=" HIDDEN "&n=1");
	CHECK_NEW_TEXT(credentials_hide("Use eyJhbGci.eyJzdWIi.c2ln, heyJude."),
		       "Use " HIDDEN ", heyJude.");
}

int main(void)
{
	test_unnamed_credentials();
	test_regrouped();
	test_spellings();
	test_what_stays();
	test_several_secrets();
	test_many_secrets_and_a_wider_mask();
	for (int round = 0; round < 300; round++) {
		AUTO_FREE char *secret = random_secret();

		check_escaped(secret);
		check_inside_base64(secret);
	}
	return check_finish();
}
