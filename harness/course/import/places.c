/* The lists are short, so they are plain arrays. */
#include "course/import/places.h"

void places_add(Places *places, size_t place) {
    LIST_ADD(*places, place);
}

bool places_contain(const Places *places, size_t place) {
    for (size_t i = 0; i < places->count; i++) {
        if (places->items[i] == place) {
            return true;
        }
    }
    return false;
}

json_t *places_json(const Places *places) {
    json_t *list = json_array();
    for (size_t i = 0; i < places->count; i++) {
        json_array_append_new(list, json_integer((json_int_t)places->items[i]));
    }
    return list;
}

json_t *group_at(json_t *groups, const char *key) {
    if (json_object_get(groups, key) == NULL) {
        json_object_set_new_nocheck(groups, key, json_array());
    }
    return json_object_get(groups, key);
}
