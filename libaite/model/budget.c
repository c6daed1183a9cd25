#include "model/budget.h"

#include <math.h>

static const char *read_dollars(const char *text, double *dollars)
{
	char *end;

	*dollars = strtod(text, &end);
	return end > text && isfinite(*dollars) && *dollars >= 0 ? end : NULL;
}

int price_read(const struct settings *settings, enum setting option, struct price *price,
	       struct error *err)
{
	const char *text = settings_text(settings, option);

	*price = (struct price){.known = text != NULL};
	if (!text)
		return 0;
	const char *at = read_dollars(text, &price->input);
	if (at && *at == '/' && (at = read_dollars(at + 1, &price->output)) && !*at)
		return 0;
	return error_set(err, EXIT_INVALID,
			 "--%s: wanted dollars for a million tokens in and out, such as 1/5; "
			 "found '%s'",
			 setting_name(option), text);
}

double price_of(const struct price *price, const struct usage *usage)
{
	return (price->input * (double)usage->input_tokens +
		price->output * (double)usage->output_tokens) /
	       1e6;
}

static int check_tokens(const struct settings *settings, const struct usage *spent,
			const struct usage *worst, struct error *err)
{
	int64_t cap = settings_number(settings, SETTING_MAX_TOKENS);

	if (usage_tokens(spent) + usage_tokens(worst) <= cap)
		return 0;
	return error_set(err, EXIT_INVALID,
			 "stopped by --max-tokens %lld: %lld are used, and the next call may take "
			 "%lld",
			 (long long)cap, (long long)usage_tokens(spent),
			 (long long)usage_tokens(worst));
}

static int check_dollars(const struct settings *settings, enum setting option,
			 const struct usage *spent, const struct usage *worst, struct error *err)
{
	const cJSON *cap = settings_get(settings, option);
	double next = worst->cost;

	if (!cap)
		return 0;
	/* With no price, the costs that the model's side has reported are the only guide. */
	if (worst->unpriced && spent->calls > 0)
		next = spent->cost / spent->calls;
	if (spent->cost + next <= cap->valuedouble && !(worst->unpriced && cap->valuedouble == 0))
		return 0;
	return error_set(err, EXIT_INVALID,
			 "stopped by --%s %g: $%.4f is spent, and the next call may cost $%.4f",
			 setting_name(option), cap->valuedouble, spent->cost, next);
}

static int check_caps(const struct settings *settings, const cJSON *ledger, const char *run,
		      const struct usage *worst, struct error *err)
{
	struct usage this_run = ledger_run_total(ledger, run);
	struct usage this_month = ledger_month_total(ledger);
	bool capped = settings_get(settings, SETTING_MAX_COST) ||
		      settings_get(settings, SETTING_MONTHLY_BUDGET);

	if (capped && this_run.unpriced && worst->unpriced)
		return error_set(err, EXIT_INVALID,
				 "a cap in dollars is set, but the model reports no cost; set "
				 "--model-price and --strong-model-price (0/0 for a free model)");
	if (check_tokens(settings, &this_run, worst, err) < 0 ||
	    check_dollars(settings, SETTING_MAX_COST, &this_run, worst, err) < 0)
		return -1;
	return check_dollars(settings, SETTING_MONTHLY_BUDGET, &this_month, worst, err);
}

int budget_check(const struct settings *settings, const char *run, const struct usage *worst,
		 struct error *err)
{
	AUTO_JSON cJSON *ledger = ledger_read(settings, err);

	if (!ledger || ledger_check_writable(settings, err) < 0)
		return -1;
	if (check_caps(settings, ledger, run, worst, err) == 0)
		return 0;
	err->code = "E007";
	return -1;
}
