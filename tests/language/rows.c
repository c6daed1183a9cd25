/* `each` files, as people save them. */
#include "language/script/rows.h"
#include "check.h"

static const char CLEAN[] = "[{\"first_name\":\"Zoë\",\"price\":\"1,5\"}]";

static const struct {
	const char *text;
	const char *read; /* the rows, or the error */
} cases[] = {
	{"first_name,price\nZoë,\"1,5\"\n", CLEAN},
	{"first_name;price\r\nZoë;1,5", CLEAN},
	{"first_name\tprice\rZoë\t1,5\r", CLEAN},
	{"sep=;\r\nfirst_name;price\r\nZoë;1,5\r\n", CLEAN},
	{"Prices, spring;\n;\nFirst Name; PRICE\n\n Zoë ;1,5\n;\n", CLEAN},
	{"first_name;price;\nZoë;1,5;\n", CLEAN},
	{" [{\"First name\": \"Zoë\", \"price\": \"1,5\"}]", CLEAN},
	{"[{\"price\": 2, \"on\": true, \"no\": null}]",
	 "[{\"price\":\"2\",\"on\":\"true\",\"no\":\"\"}]"},
	{"price\n\"a\"\"b\nc\"\n5\" nail\n",
	 "[{\"price\":\"a\\\"b\\nc\"},{\"price\":\"5\\\" nail\"}]"},
	{"[{\"price\": 1234567890123456789, \"zip\": 01234, \"list\": [0.00001, 1.50]}]",
	 "[{\"price\":\"1234567890123456789\",\"zip\":\"01234\",\"list\":\"[0.00001,1.50]\"}]"},
	{"price\n1,5\n", "row 2 has 2 fields, and the header has 1"},
	{"price\n\"1\n2\n", "row 2 has a quote that is never closed"},
	{"price,Price\n1,2\n", "two columns are called 'price'"},
	{"price\n\n", "it has no rows"},
	{"{\"price\": {}}", "it is not an array of objects"},
};

int main(void)
{
	AUTO_JSON cJSON *wanted = json_build("{first_name:true, price:true}");

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct error err = {0};
		AUTO_JSON cJSON *rows = rows_parse(cases[i].text, wanted, &err);

		CHECK_NEW_TEXT(rows ? json_print(rows) : xstrdup(err.text), cases[i].read);
	}
	return check_finish();
}
