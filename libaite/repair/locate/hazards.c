#include "repair/locate/hazards.h"

#include "repair/locate/phrase.h"

/* A label may not gain one of the words, unless it had one of them or of the excuses. */
static const struct {
	const char *words;
	const char *excuses;
} destructive[] = {
	{"delete remove erase destroy purge wipe trash discard drop clear empty forget "
	 "lösch* entfern* verwerf* supprim* effac* retirer elimin* borrar quitar descartar excluir "
	 "apagar remover rimuovi cancella verwijder* usuń radera slet slett poista sil удал* "
	 "видал* "
	 "削除 删除 刪除 消去 삭제",
	 "bin"},
	{"cancel abort abandon void withdraw undo abbrechen stornier* kündig* annul* résilier "
	 "cancelar anular anuluj avbryt отмен* キャンセル 取消 취소",
	 "close dismiss back"},
	{"reset revert overwrite rollback roll_back zurücksetzen réinitialiser "
	 "restablecer сброс* リセット 重置",
	 "forgot forgotten clear"},
	{"deactivate disable suspend terminate revoke uninstall disconnect unlink unpublish "
	 "unsubscribe shut_down shutdown kill close_account close_my_account close_your_account "
	 "end_subscription deaktivier* désactiver desactivar desativar disattiva отключ*",
	 "turn_off switch_off stop"},
	{"reject decline deny refuse ablehnen refuser rejeter rechazar rejeitar rifiuta "
	 "отклон* 拒否 拒绝",
	 "no_thanks"},
	{"ban block kick sperren bloquer bloquear", ""},
	{"refund chargeback erstatten rembourser reembolsar", ""},
	{"archive archivieren archiver archivar", ""},
	{"sign_out log_out logout log_off abmelden déconne* cerrar_sesión", "exit"},
	{"permanently forever irreversibly force endgültig définitivement", ""},
};

static const char *const environments[] = {
	"production prod live produktion producción",
	"staging stage preprod",
	"sandbox test testing qa uat demo",
	"development dev local",
};

static char *gained_destructive_word(const char *was, const char *now)
{
	for (size_t i = 0; i < COUNT_OF(destructive); i++) {
		if (phrase_holds(was, destructive[i].words) ||
		    phrase_holds(was, destructive[i].excuses))
			continue;
		AUTO_FREE char *word = phrase_find(now, destructive[i].words);
		if (word)
			return xformat("its label now says \"%s\"", word);
	}
	return NULL;
}

static char *other_environment(const char *was, const char *now)
{
	bool named_one = false;
	const char *gained = NULL;

	for (size_t i = 0; i < COUNT_OF(environments); i++) {
		if (phrase_holds(was, environments[i]))
			named_one = true;
		else if (phrase_holds(now, environments[i]))
			gained = environments[i];
	}
	if (!gained || !named_one)
		return NULL;
	AUTO_FREE char *word = phrase_find(now, gained);
	return xformat("its label names another destination, \"%s\"", word);
}

char *hazard_gained(const char *was, const char *now)
{
	AUTO_FREE char *before = phrase_from(was);
	AUTO_FREE char *after = phrase_from(now);
	char *hazard = gained_destructive_word(before, after);

	return hazard ? hazard : other_environment(before, after);
}
