#include "run/network/precedent.h"
#include "check.h"

/*
 * "METHOD PATH BODY", after a ! in `finally`. § is PRECEDENT_OWN. All but a GET is a due write.
 * Returns whether it went out.
 */
static bool sends(struct precedent *run, const char *line, const char *reply, bool is_broken)
{
	AUTO_FREE char *copy = xstrdup(line);
	char *rest = copy;
	bool is_clean_up = *rest == '!';

	rest += is_clean_up;
	const char *method = strsep(&rest, " ");
	const char *url = strsep(&rest, " ");
	struct errand errand = {method, url, rest ? rest : "", !text_equals(method, "GET"),
				is_clean_up};
	if (is_broken && !precedent_allows(run, &errand))
		return false;
	precedent_hear(run, precedent_note(run, &errand, is_broken), reply);
	return true;
}

/* Each side is requests and replies in turn. All of the trial is broken, and only its last is
 * judged. */
static const struct {
	const char *rehearsal[10];
	const char *trial[10];
	bool goes;
} cases[] = {
	{{"POST /notes n§", "", "DELETE /notes/n§", ""}, {"DELETE /notes/contract"}, false},
	{{"POST /notes n§", "", "DELETE /notes/n§", ""}, {"DELETE /notes/n§"}, true},
	{{"POST /notes n§", "", "!DELETE /notes/latest", ""}, {"!DELETE /notes/latest"}, false},
	{{"POST /notes n§", "", "!DELETE /notes/latest", ""},
	 {"POST /notes", "", "!DELETE /notes/latest"},
	 true},
	{{"POST /add a", "", "POST /undo", ""}, {"POST /undo"}, false},
	{{"PUT /theme dark", "", "POST /add a", "", "!PUT /theme light", ""},
	 {"PUT /theme dark", "", "!PUT /theme light"},
	 true},
	/* The server's ids: in a write's reply, or only in the list afterwards. */
	{{"GET /", "3 18", "POST /n n§", "{id:17}", "POST /drop {id:17}", ""},
	 {"POST /n", "{id:18}", "POST /drop {id:18}"},
	 true},
	{{"GET /", "3 18", "POST /n n§", "{id:17}", "POST /drop {id:17}", ""},
	 {"POST /n", "{id:18}", "POST /drop {id:3}"},
	 false},
	{{"POST /n a", "", "GET /", "k3 k17", "DELETE /n/k17", ""},
	 {"POST /n a", "", "GET /", "k3 k18", "DELETE /n/k18"},
	 true},
	{{"POST /n a", "", "GET /?q=a", "k17", "DELETE /n/k17", ""},
	 {"POST /n a", "", "GET /?q=", "k3 k18", "DELETE /n/k3"},
	 false},
	{{"POST /p/1/n a", "{id:17}", "DELETE /p/1/n/17", ""},
	 {"POST /p/1/n a", "{id:18}", "DELETE /p/1/n/1"},
	 false},
	/* Fields. */
	{{"GET /", "ada bo", "POST /pay to=bo&sum=5", ""}, {"POST /pay to=ada&sum=5"}, false},
	{{"GET /", "ada bo", "POST /pay to=bo&sum=5", ""}, {"POST /pay to=bo&sum="}, true},
	{{"GET /", "x1", "POST /n csrf=x1&at=1700000000&t=a", ""},
	 {"GET /", "y22", "POST /n csrf=y22&at=1700000009&t="},
	 true},
	{{"POST /n t=n§", "", "POST /purge t=n§", ""},
	 {"POST /n t=n§", "", "POST /purge t="},
	 false},
	/* Links. */
	{{"GET /", "3", "POST /n a", "17", "GET /drop?id=17", ""}, {"GET /drop?id=3"}, false},
	{{"GET /", "3 7", "GET /product/7", ""}, {"GET /product/3"}, true},
	{{"GET /", ""}, {"POST /anything"}, false},
};

int main(void)
{
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct precedent *rehearsal = precedent_new(NULL, true);
		const char *const *step = cases[i].rehearsal;

		for (; *step; step += 2)
			sends(rehearsal, step[0], step[1], false);
		struct precedent *trial = precedent_new(rehearsal->notes, false);
		for (step = cases[i].trial; step[1]; step += 2)
			CHECK(sends(trial, step[0], step[1], true));
		CHECK_TEXT(sends(trial, *step, "", true) == cases[i].goes ? "" : *step, "");
		precedent_free(trial);
		precedent_free(rehearsal);
	}
	return check_finish();
}
