#include "repair/locate/lexicon.h"

#include <stddef.h>

const struct grave_words lexicon_grave[] = {
	{.destroys = true,
	 "delete remove erase destroy purge wipe trash discard drop clear empty forget "
	 "lösch* entfern* verwerf* supprim* effac* retirer elimin* borrar quitar descartar excluir "
	 "apagar remover rimuovi cancella verwijder* usuń radera slet slett poista sil удал* "
	 "видал* "
	 "削除 删除 刪除 消去 삭제",
	 "bin"},
	{.destroys = true,
	 "cancel abort abandon void withdraw undo abbrechen stornier* kündig* annul* résilier "
	 "cancelar anular anuluj avbryt отмен* キャンセル 取消 취소",
	 "close dismiss back"},
	{.destroys = true,
	 "reset revert overwrite rollback roll_back zurücksetzen réinitialiser "
	 "restablecer сброс* リセット 重置",
	 "forgot forgotten clear"},
	{.destroys = true,
	 "deactivate disable suspend terminate revoke uninstall disconnect unlink unpublish "
	 "unsubscribe shut_down shutdown kill close_account close_my_account close_your_account "
	 "end_subscription deaktivier* désactiver desactivar desativar disattiva отключ*",
	 "turn_off switch_off stop"},
	{.destroys = true,
	 "reject decline deny refuse ablehnen refuser rejeter rechazar rejeitar rifiuta "
	 "отклон* 拒否 拒绝",
	 "no_thanks"},
	{.destroys = true, "ban block kick sperren bloquer bloquear", ""},
	{.destroys = true, "refund chargeback erstatten rembourser reembolsar", ""},
	{.destroys = true, "archive archivieren archiver archivar", ""},
	{.destroys = true,
	 "sign_out log_out logout log_off abmelden déconne* cerrar_sesión",
	 "exit"},
	{.destroys = true, "permanently forever irreversibly force endgültig définitivement", ""},
	{.destroys = false,
	 "pay buy purchase charge donate kaufen bezahlen zahlen acheter payer comprar pagar",
	 "order checkout check_out payment bestell* command* pedido"},
	{.destroys = false,
	 "publish deploy go_live veröffentlichen publier publicar",
	 "post release ship"},
	{.destroys = false,
	 "all everyone everything alle tous tout todos todo",
	 "search find filter view show see"},
	{0},
};

const struct opposite_words lexicon_opposites[] = {
	{"accept approve allow agree confirm yes ok grant",
	 "reject decline deny disagree no dismiss skip"},
	{"enable activate on", "disable deactivate off"},
	{"start resume play begin", "stop pause end"},
	{"open reopen", "close"},
	{"show expand more", "hide collapse less fewer"},
	{"next forward continue weiter suivant siguiente",
	 "previous prev back zurück précédent retour anterior"},
	{"add join attach", "subtract leave detach"},
	{"increase raise up upgrade upvote promote",
	 "decrease lower reduce down downgrade downvote demote"},
	{"buy", "sell"},
	{"deposit credit", "withdraw debit"},
	{"send pay", "receive request"},
	{"upload import", "download export"},
	{"sign_in log_in login", "sign_up register create_account"},
	{"in", "out"},
	{"from", "to"},
	{"now today", "later tomorrow schedule"},
	{"public", "private"},
	{"publish send submit", "draft preview"},
	{"first given", "last family surname"},
	{"new", "old current"},
	{"billing", "shipping delivery"},
	{"min minimum", "max maximum"},
	{"ascending oldest", "descending newest"},
	{"monthly month", "yearly annual annually year"},
	{"include", "exclude"},
	{"undo", "redo"},
	{"delete remove archive", "restore keep"},
	{0},
};

const char *const lexicon_places[] = {
	"production prod live produktion producción",
	"staging stage preprod",
	"sandbox test testing qa uat demo",
	"development dev local",
	NULL,
};

const char *const lexicon_synonyms[] = {
	"sign_in log_in login log_on sign_on",
	"sign_out log_out logout log_off",
	"sign_up signup register create_account create_an_account",
	"cart basket bag trolley",
	"delete remove",
	"save update",
	"send submit",
	"next continue proceed",
	"back previous",
	"search find",
	"book reserve schedule",
	"edit change modify",
	"create new add",
	"settings preferences options",
	"email e_mail",
	"promo coupon voucher discount",
	NULL,
};

const char lexicon_fillers[] = "a an the my your our this us please here now changes address";
const char lexicon_negations[] = "not no never without don dont nicht kein* ohne pas sans sin";
const char lexicon_qualifiers[] = "later draft template copy anyway again only instead selected";
const char lexicon_prepositions[] = "to from into with as via";
const char lexicon_common_nouns[] = "account changes comment details file form information issue "
				    "item message name order password "
				    "payment profile project purchase request settings task ticket";
const char lexicon_pointers[] = "click link form page more that go see follow open";
