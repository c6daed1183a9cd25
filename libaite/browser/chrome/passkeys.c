/* Virtual authenticators. Chrome keeps one for each tab, so passkeys are copied between them. */
#include "browser/chrome/chrome.h"

static void give(struct browser *browser, const struct tab *tab, const cJSON *credential)
{
	browser_send(browser, tab->route, "WebAuthn.removeCredential",
		     json_build("{authenticatorId:%s, credentialId:%s}", tab->authenticator,
				json_text(credential, "credentialId")));
	browser_send(
		browser, tab->route, "WebAuthn.addCredential",
		json_build("{authenticatorId:%s, credential:%j}", tab->authenticator, credential));
}

static void on_authenticator(struct browser *browser, const struct reply *reply)
{
	const struct frame *frame = frame_of_route(browser, reply->about->valuestring);

	if (!frame || !reply->result)
		return;
	replace_string(&frame->tab->authenticator, json_text(reply->result, "authenticatorId"));
	JSON_EACH (credential, json_get(browser->credentials, frame->tab->context))
		give(browser, frame->tab, credential);
}

void chrome_attach_passkeys(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->route, "WebAuthn.enable", NULL);
	browser_send(browser, tab->route, "WebAuthn.addVirtualAuthenticator",
		     json_build("{options:{protocol:'ctap2', transport:'internal',"
				" hasResidentKey:true, hasUserVerification:true,"
				" isUserVerified:true, automaticPresenceSimulation:true}}"));
	browser_then(browser, on_authenticator, cJSON_CreateString(tab->route));
}

/* Using a passkey raises its sign count, which a server may check. */
static void on_credential(struct browser *browser, const char *session, const cJSON *params)
{
	const struct frame *frame = frame_of_route(browser, session);
	const cJSON *credential = json_get(params, "credential");

	if (!frame || !credential)
		return;
	cJSON *known = json_get(browser->credentials, frame->tab->context);
	JSON_EACH (old, known) {
		if (json_is(old, "credentialId", json_text(credential, "credentialId"))) {
			cJSON_Delete(cJSON_DetachItemViaPointer(known, old));
			break;
		}
	}
	json_append(browser->credentials, frame->tab->context, json_copy(credential));
	for (const struct tab *tab = browser->tabs; tab; tab = tab->next) {
		if (tab != frame->tab && !tab->gone && tab->authenticator &&
		    text_equals(tab->context, frame->tab->context))
			give(browser, tab, credential);
	}
}

const struct chrome_event passkey_events[] = {
	{"WebAuthn.credentialAdded", on_credential},
	{"WebAuthn.credentialAsserted", on_credential},
	{NULL, NULL},
};
