#include "language/script/foreign.h"

#include "language/script/token.h"

static const struct {
	const char *words;
	const char *form;
} forms[] = {
	{"fill sendKeys send_keys pressSequentially setValue", "type label:\"Name\" \"Ada\""},
	{"expect should assert assertText assertEquals toBeVisible contains",
	 "verify text:\"Saved\""},
	{"toHaveText toContainText toHaveValue", "verify css:\".total\" equals:\"12\""},
	{"toHaveCount", "verify role:row count:3"},
	{"toHaveURL waitForURL", "verify url:\"/orders\""},
	{"toHaveScreenshot toMatchSnapshot matchImageSnapshot", "verify picture:\"basket\""},
	{"checkA11y injectAxe", "verify accessible"},
	{"visit open navigate", "goto /path"},
	{"refresh", "reload"},
	{"goBack go", "back"},
	{"intercept route fulfill stub", "mock GET /api/tax json:'{}'"},
	{"unroute", "unmock GET /api/tax"},
	{"waitForRequest waitForResponse", "verify sent:\"POST /api/orders\""},
	{"getByRole findByRole", "click role:button name:\"Send\""},
	{"getByText findByText linkText", "click text:\"Send\""},
	{"getByLabel findByLabelText", "type label:\"Name\" \"Ada\""},
	{"getByPlaceholder", "type placeholder:\"Search\" \"tea\""},
	{"getByTestId", "click testid:\"send\""},
	{"get find locator findElement find_element querySelector", "click css:\".send\""},
	{"tap submit", "click text:\"Send\""},
	{"dblclick", "doubleClick text:\"Row\""},
	{"selectOption selectByVisibleText", "select label:\"Size\" \"Large\""},
	{"setInputFiles selectFile attachFile", "upload label:\"Photo\" \"me.png\""},
	{"dragTo dragAndDrop", "drag text:\"Card\" to:(text:\"Done\")"},
	{"scrollIntoView scrollIntoViewIfNeeded scrollTo", "scroll text:\"Row 70\""},
	{"waitFor waitForSelector WebDriverWait until", "wait text:\"Ready\""},
	{"waitForTimeout pause", "sleep 1s"},
	{"waitForLoadState", "wait idle"},
	{"setCookie addCookie addCookies", "set cookie:consent \"yes\""},
	{"clearCookies deleteAllCookies", "clear cookies"},
	{"clearLocalStorage", "clear storage"},
	{"tick fastForward runFor", "clock +10m"},
	{"setOffline", "offline"},
	{"textContent innerText getText invoke", "capture total css:\".total\""},
	{"it describe", "test \"pays a friend\""},
	{"beforeEach before", "run \"parts/sign-in.aite\""},
	{"afterEach after", "finally \"remove the order\""},
	{"storageState session", "needs session alice"},
	{"switchTo", "switchTab new"},
	{"exec task", "call seed-orders"},
};

/* In a chain such as page.getByRole(…).click(), the first word that is known. */
const char *foreign_word_form(const char *word)
{
	AUTO_FREE char *copy = xstrdup(word);
	char *rest = copy;

	for (const char *part; (part = strsep(&rest, ".("));) {
		for (size_t i = 0; *part && i < COUNT_OF(forms); i++) {
			if (keyword_find(forms[i].words, part).text[0])
				return forms[i].form;
		}
	}
	return NULL;
}
