#include "core/base/base.h"

#include <limits.h>

cJSON *json_get(const cJSON *object, const char *key)
{
	return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

cJSON *json_first(const cJSON *list)
{
	return list ? list->child : NULL;
}

const char *json_string(const cJSON *object, const char *key)
{
	return cJSON_GetStringValue(json_get(object, key));
}

const char *json_text(const cJSON *object, const char *key)
{
	const char *text = json_string(object, key);

	return text ? text : "";
}

double json_number(const cJSON *object, const char *key, double fallback)
{
	const cJSON *field = json_get(object, key);

	return field && cJSON_IsNumber(field) ? field->valuedouble : fallback;
}

int json_int(const cJSON *object, const char *key, int fallback)
{
	double number = json_number(object, key, fallback);

	return number >= INT_MIN && number <= INT_MAX ? (int)number : fallback;
}

bool json_bool(const cJSON *object, const char *key)
{
	return cJSON_IsTrue(json_get(object, key));
}

bool json_is(const cJSON *object, const char *key, const char *value)
{
	return text_equals(json_string(object, key), value);
}

bool json_list_has(const cJSON *list, const char *value)
{
	JSON_EACH (item, list) {
		if (text_equals(cJSON_GetStringValue(item), value))
			return true;
	}
	return false;
}

bool json_same_field(const cJSON *a, const cJSON *b, const char *key)
{
	return json_get(a, key) == json_get(b, key) ||
	       cJSON_Compare(json_get(a, key), json_get(b, key), true);
}

cJSON *json_copy(const cJSON *value)
{
	return cJSON_Duplicate(value, true);
}

void json_set(cJSON *object, const char *key, cJSON *value)
{
	if (!value)
		cJSON_DeleteItemFromObjectCaseSensitive(object, key);
	else if (json_get(object, key))
		cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
	else if (!cJSON_AddItemToObject(object, key, value))
		cJSON_Delete(value);
}

void json_set_string(cJSON *object, const char *key, const char *value)
{
	json_set(object, key, value ? cJSON_CreateString(value) : NULL);
}

void json_set_number(cJSON *object, const char *key, double value)
{
	json_set(object, key, cJSON_CreateNumber(value));
}

void json_set_bool(cJSON *object, const char *key, bool value)
{
	json_set(object, key, cJSON_CreateBool(value));
}

void json_append(cJSON *object, const char *key, cJSON *value)
{
	if (!cJSON_IsArray(json_get(object, key)))
		json_set(object, key, cJSON_CreateArray());
	if (!cJSON_AddItemToArray(json_get(object, key), value))
		cJSON_Delete(value);
}

void json_insert(cJSON *array, int place, cJSON *value)
{
	cJSON *later = cJSON_GetArrayItem(array, place);

	if (!cJSON_AddItemToArray(array, value)) {
		cJSON_Delete(value);
		return;
	}
	for (cJSON *next; later && later != value; later = next) {
		next = later->next;
		cJSON_AddItemToArray(array, cJSON_DetachItemViaPointer(array, later));
	}
}

void json_merge(cJSON *into, const cJSON *from)
{
	if (!cJSON_IsObject(from))
		return;
	JSON_EACH (field, from)
		json_set(into, field->string, json_copy(field));
}

cJSON *json_steal(cJSON **variable)
{
	cJSON *value = *variable;

	*variable = NULL;
	return value;
}

void json_free_indirect(cJSON **variable)
{
	cJSON_Delete(json_steal(variable));
}
