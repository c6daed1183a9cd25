/* Exact decimals against whole-number arithmetic, and numbers as pages write them. */
#include "language/check/number.h"

#include <inttypes.h>

#include "check.h"
#include "language/check/decimal.h"

static char *reading_of(const char *text, const char *language)
{
	static const char *const words[] = {"", "none", "several", "abbreviated"};
	char *number;
	enum number_reading reading = number_read(text, language, &number);

	return reading == NUMBER_READ ? number : xstrdup(words[reading]);
}

static const char *const readings[][3] = {
	{"Total $1,234.50", "en", "1234.5"},
	{"1.234,50\u00A0€", "en", "1234.5"},
	{"1\u202F234\u202F567,5 €", "fr", "1234567.5"},
	{"CHF 1’234.50", "de-CH", "1234.5"},
	{"₹12,34,567.80", "en-IN", "1234567.8"},
	{"9,007,199,254,740,993 units", "en", "9007199254740993"},
	{"1,234", NULL, "1234"},
	{"1,234", "de", "1.234"},
	{"1.234", "de-DE", "1234"},
	{"1.234", "en", "1.234"},
	{"1,234", "es_MX", "1234"},
	{"1,234", "PT-br", "1.234"},
	{"0,125", "en", "0.125"},
	{"1234.567", "de", "1234.567"},
	{"12,5", "en", "12.5"},
	{"1.234.567", "en", "1234567"},
	{".5", "en", "0.5"},
	{"No.5", "en", "5"},
	{"You have 3.", "en", "3"},
	{"007", "en", "7"},
	{"١٢٣٫٥", "ar", "123.5"},
	{"１２３円", "ja", "123"},
	{"1e-7", "en", "0.0000001"},
	{"12 m²", "en", "12"},
	{"5 km", "en", "5"},
	{"−3", "en", "-3"},
	{"\u200E-\u200E3", "he", "-3"},
	{"-$3.50", "en", "-3.5"},
	{"$-3.50", "en", "-3.5"},
	{"Total -R$ 3,50", "pt", "-3.5"},
	{"Balance: - 3", "en", "-3"},
	{"Discount − $5.00", "en", "-5"},
	{"Balance−3", "en", "-3"},
	{"-USD 3", "en", "-3"},
	{"CHF-3.50", "de-CH", "-3.5"},
	{"($3.00)", "en", "-3"},
	{"(1,234.50)", "en", "-1234.5"},
	{"3.00-", "en", "-3"},
	{"12.-", "de-CH", "12"},
	{"-0.00", "en", "0"},
	{"+5", "en", "5"},
	{"Inbox (3)", "en", "3"},
	{"Add to cart ($3.00)", "en", "3"},
	{"COVID-19", "en", "19"},
	{"Step - 3", "en", "3"},
	{"3-day pass", "en", "3"},
	{"", "en", "none"},
	{"NaN", "en", "none"},
	{"2 of 10", "en", "several"},
	{"12 34", "en", "several"},
	{"1\n234", "en", "several"},
	{"1.2.3", "en", "several"},
	{"1,23,4", "en", "several"},
	{"1,2345.6", "en", "several"},
	{"2024-01-02", "en", "several"},
	{"10:30", "en", "several"},
	{"1½", "en", "several"},
	{"2 100.00", "en", "2100"},
	{"1.2k", "en", "abbreviated"},
	{"$3 million", "en", "abbreviated"},
	{"3万", "ja", "abbreviated"},
};

static void test_spelling(void)
{
	static const char *const malformed[] = {"", "-", ".", "1,5", "1e", "1e9999", "0x10", " 1"};

	for (size_t i = 0; i < COUNT_OF(malformed); i++)
		CHECK(decimal_parse(malformed[i]) == NULL);
	CHECK_NEW_TEXT(decimal_parse("+001.500"), "1.5");
	CHECK_NEW_TEXT(decimal_parse("1.5E+3"), "1500");
	CHECK_NEW_TEXT(decimal_subtract("0.3", "0.1"), "0.2");
	CHECK_NEW_TEXT(decimal_subtract("100000000000000000000000000", "0.000000000000000000001"),
		       "99999999999999999999999999.999999999999999999999");
	CHECK(decimal_compare("9007199254740993", "9007199254740992") > 0);
}

static unsigned seed = 1729;

/* Up to 18 digits, many of them ending in zeros. */
static int64_t random_units(void)
{
	int64_t units = 0;

	for (int digits = rand_r(&seed) % 19; digits > 0; digits--)
		units = units * 10 + (rand_r(&seed) % 3 ? rand_r(&seed) % 10 : 0);
	return rand_r(&seed) % 2 ? units : -units;
}

static char *millionths(int64_t units)
{
	AUTO_FREE char *text = xformat("%s%" PRId64 ".%06" PRId64, units < 0 ? "-" : "",
				       imaxabs(units) / 1000000, imaxabs(units) % 1000000);

	return decimal_parse(text);
}

static void check_arithmetic(int64_t a, int64_t b)
{
	AUTO_FREE char *left = millionths(a);
	AUTO_FREE char *right = millionths(b);
	AUTO_FREE char *difference = millionths(a - b);

	CHECK_NEW_TEXT(decimal_subtract(left, right), difference);
	CHECK(decimal_compare(left, right) == (a > b) - (a < b));
	CHECK(decimal_compare(left, left) == 0);
}

static void check_written_and_read(const char *number)
{
	static const char *const styles[][3] = {
		{"en", ",", "."}, {"de", ".", ","}, {"fr", "\u202F", ","}, {"de-CH", "’", "."}};
	const char *const *style = styles[rand_r(&seed) % COUNT_OF(styles)];
	const char *digits = number + (*number == '-');
	size_t whole = strcspn(digits, ".");
	AUTO_BUF struct buf text = {0};

	buf_format(&text, "Total: %s€", *number == '-' ? "−" : "");
	for (size_t at = 0; at < whole; at++)
		buf_format(&text, "%s%c", at && (whole - at) % 3 == 0 ? style[1] : "", digits[at]);
	if (digits[whole])
		buf_format(&text, "%s%s", style[2], digits + whole + 1);
	CHECK_NEW_TEXT(reading_of(text.data, style[0]), number);
}

int main(void)
{
	for (size_t i = 0; i < COUNT_OF(readings); i++) {
		AUTO_FREE char *found = reading_of(readings[i][0], readings[i][1]);
		AUTO_FREE char *wanted = xformat("%s: %s", readings[i][0], readings[i][2]);

		CHECK_NEW_TEXT(xformat("%s: %s", readings[i][0], found), wanted);
	}
	test_spelling();
	for (int round = 0; round < 3000; round++) {
		int64_t units = random_units();
		AUTO_FREE char *number = millionths(units);

		check_arithmetic(units, random_units());
		check_written_and_read(number);
	}
	return check_finish();
}
