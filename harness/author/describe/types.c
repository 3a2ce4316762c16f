/* Turns a C type into the model's TypeSpec, or says why a table cannot hold it. A type is sound if
 * its value is all in its own bytes, and every student's is laid out as the header's. */
#include "author/describe/internal.h"

#include <sys/param.h>

static Converted converted(TypeSpec type) {
    TypeSpec *copy = allocate(sizeof *copy);
    *copy = type;
    return (Converted){.type = copy};
}

static Converted unsound(const char *what) {
    return (Converted){.problem = format("%s, which a table cannot hold. " USE_A_DRIVER, what)};
}

/* The usual spelling: gcc's DWARF says "short unsigned int". */
static const char *usual_name(const char *name) {
    static const char *const NAMES[][2] = {
        {"_Bool", "bool"},
        {"short int", "short"},
        {"short unsigned int", "unsigned short"},
        {"long int", "long"},
        {"long unsigned int", "unsigned long"},
        {"long long int", "long long"},
        {"long long unsigned int", "unsigned long long"},
    };
    if (name == NULL) { /* an enum with no tag */
        return "int";
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (equal(name, NAMES[i][0])) {
            return NAMES[i][1];
        }
    }
    return name;
}

static TypeKind integer_kind(const CType *type, unsigned words) {
    if (words & WORD_NUMBER) {
        return TYPE_INTEGER;
    }
    if (words & WORD_SIGN) {
        return TYPE_SIGN;
    }
    if ((words & WORD_TRUTH) || type->kind == C_BOOL) {
        return TYPE_TRUTH;
    }
    if ((words & WORD_STRING) || type->kind == C_CHAR) {
        return TYPE_CHARACTER;
    }
    return type->kind == C_ENUM ? TYPE_ENUM : TYPE_INTEGER;
}

static Converted convert_integer(const CType *type, unsigned words) {
    TypeSpec spec = {.kind = integer_kind(type, words),
                     .size = type->size,
                     .name = usual_name(type->name),
                     .is_signed = type->is_signed};
    if (spec.kind == TYPE_ENUM) {
        spec.enumerators = type->enumerators;
        spec.count = type->count;
    }
    return converted(spec);
}

static Converted convert_array(const Description *description, const CType *type, unsigned words) {
    if (type->count == 0) {
        return unsound("is an array with no fixed length");
    }
    Converted element = convert_type(description, type->target, words);
    if (element.type == NULL) {
        return element;
    }
    bool is_string = (words & WORD_STRING) && type->target->kind != C_ARRAY;
    return converted((TypeSpec){.kind = is_string ? TYPE_STRING : TYPE_ARRAY,
                                .size = type->size,
                                .element = element.type,
                                .count = type->count});
}

static Declaration member_declaration(const Description *description, const CStruct *definition,
                                      const char *member) {
    FOR_EACH (const MemberDeclaration *one, description->members) {
        if (strings_contain(&definition->names, one->struct_name) && equal(one->member, member)) {
            return one->declaration;
        }
    }
    return (Declaration){0};
}

static Converted convert_member(const Description *description, const CStruct *definition,
                                const CMember *member) {
    const char *path = description->settings->path;
    const char *name = member->name;
    if (name == NULL) {
        return unsound("has a member with no name");
    }
    if (member->bits > 0) {
        return unsound(format("has the bit-field %s", name));
    }
    Declaration declaration = member_declaration(description, definition, name);
    bool is_char_array =
        member->type->kind == C_ARRAY && innermost_element(member->type)->kind == C_CHAR;
    if (is_char_array && declaration.words == 0 && definition->names.count == 0) {
        return (Converted){NULL, format("has the char array %s in a struct with no name. Give that "
                                        "struct a tag, so that %s can declare its members.",
                                        name, path)};
    }
    if (is_char_array && declaration.words == 0) {
        return (Converted){
            NULL, format("has the member %s, an array of char that may or may not end at a NUL. "
                         "Add `%s = string` or `%s = bytes` under [struct %s] in %s.",
                         name, name, name, definition->names.items[0], path)};
    }
    Converted result = convert_type(description, member->type, declaration.words);
    if (result.problem != NULL && starts_with(result.problem, "is ")) {
        result.problem = format("has a member %s that %s", name, result.problem);
    }
    return result;
}

static const CMember *member_named(const CStruct *definition, const char *name) {
    FOR_EACH (const CMember *member, definition->members) {
        if (member->name != NULL && equal(member->name, name)) {
            return member;
        }
    }
    return NULL;
}

static bool is_students_own(const Description *description, const CStruct *definition) {
    FOR_EACH (const char *name, definition->names) {
        if (strings_contain(&description->students_structs, name)) {
            return true;
        }
    }
    return definition->file == NULL || definition->members.count == 0;
}

static Converted convert_struct(const Description *description, const CType *type) {
    const CStruct *definition = type->definition;
    if (is_students_own(description, definition)) {
        return unsound("is a struct whose members the header leaves to the student");
    }
    Member *members = allocate(definition->members.count * sizeof *members);
    for (size_t i = 0; i < definition->members.count; i++) {
        const CMember *member = &definition->members.items[i];
        Converted result = convert_member(description, definition, member);
        if (result.type == NULL) {
            return result;
        }
        members[i] = (Member){.name = member->name, .type = result.type, .offset = member->offset};
        const char *up_to = member_declaration(description, definition, member->name).up_to;
        if (up_to != NULL && member_named(definition, up_to) != NULL) {
            members[i].up_to =
                &members[member_named(definition, up_to) - definition->members.items];
        }
    }
    return converted((TypeSpec){.kind = TYPE_STRUCT,
                                .size = definition->size,
                                .name = type->name != NULL ? type->name : "struct",
                                .members = members,
                                .count = definition->members.count});
}

Converted convert_type(const Description *description, const CType *type, unsigned words) {
    if (type->size > MOST_VALUE_BYTES) {
        return unsound(
            format("is a value past the limit of %s bytes", with_commas(MOST_VALUE_BYTES)));
    }
    if (type->kind == C_REAL && is_among(type->own_name, "float double")) {
        return converted((TypeSpec){
            .kind = TYPE_REAL, .size = type->size, .name = type->name, .is_signed = true});
    }
    switch (type->kind) {
    case C_BOOL:
    case C_CHAR:
    case C_INTEGER:
    case C_ENUM: return convert_integer(type, words);
    case C_ARRAY: return convert_array(description, type, words);
    case C_STRUCT: return convert_struct(description, type);
    case C_UNION: return unsound("is a union");
    case C_POINTER:
        return unsound(type->target->kind == C_FUNCTION ? "is a function pointer" : "is a pointer");
    case C_FUNCTION: return unsound("is a function pointer");
    default:
        return unsound(
            format("is a value of the type %s", type->name != NULL ? type->name : "void"));
    }
}

/* The alignment that C gives a type by default. 0 if an attribute has changed its layout. */
static size_t natural_alignment(const TypeSpec *type) {
    if (type->element != NULL) {
        return natural_alignment(type->element);
    }
    if (type->kind != TYPE_STRUCT) {
        return type->size;
    }
    size_t largest = 1;
    size_t end = 0;
    for (const Member *member = type->members; member < type->members + type->count; member++) {
        size_t alignment = natural_alignment(member->type);
        if (alignment == 0 || member->offset != roundup(end, alignment)) {
            return 0;
        }
        end = member->offset + member->type->size;
        largest = MAX(largest, alignment);
    }
    return type->size == roundup(end, largest) ? largest : 0;
}

/* An adapter passes a struct of its own with the same members, so the two layouts must agree. */
Converted convert_by_value(const Description *description, const CType *type, unsigned words) {
    Converted result = convert_type(description, type, words);
    if (result.type != NULL && natural_alignment(result.type) == 0) {
        return (Converted){.problem = "is a packed or aligned struct that is passed by value. Pass "
                                      "a pointer to it, or use a driver in drivers.c."};
    }
    return result;
}

unsigned words_for_elements(const CType *type) {
    const CType *element = innermost_element(type);
    if (element->kind == C_CHAR || (element->kind == C_INTEGER && element->size == 1)) {
        return WORD_NUMBER | WORD_STRING | WORD_BYTES;
    }
    return is_c_integer(element) ? WORD_NUMBER : 0;
}

void declare_member(Description *description, const IniLine *setting, const char *struct_name,
                    const CStruct *definition) {
    Settings *settings = description->settings;
    Strings names = {0};
    FOR_EACH (const CMember *member, definition->members) {
        if (member->name != NULL) {
            strings_add(&names, member->name);
        }
    }
    const char *name = name_meant(setting->key, &names);
    if (name == NULL) {
        settings_fail(settings, setting->line, "struct %s has no member %s%s", struct_name,
                      setting->key, suggestion(setting->key, &names));
        return;
    }
    if (member_declaration(description, definition, name).words != 0) {
        settings_fail(settings, setting->line, "%s is declared twice", name);
    }
    const CType *type = member_named(definition, name)->type;
    Declaration declaration = declaration_parse(settings, setting);
    unsigned words = is_c_integer(type) ? WORD_NUMBER : 0;
    if (type->kind == C_ARRAY) {
        words = words_for_elements(type) | WORD_UP_TO;
    }
    allow_only(settings, &declaration, words, format("the member %s", name));

    if (declaration.up_to != NULL) {
        const char *counter = name_meant(declaration.up_to, &names);
        if (counter == NULL || !is_c_integer(member_named(definition, counter)->type)) {
            settings_fail(settings, setting->line, "struct %s has no integer member %s%s",
                          struct_name, declaration.up_to,
                          counter == NULL ? suggestion(declaration.up_to, &names) : "");
        }
        if (declares(&declaration, WORD_STRING) && type->kind == C_ARRAY &&
            type->target->kind != C_ARRAY) {
            settings_fail(settings, setting->line,
                          "a string ends at its NUL, so it needs no `up to`");
        }
        declaration.up_to = counter;
    }
    LIST_ADD(description->members, (MemberDeclaration){struct_name, name, declaration});
}
