/* Turns a C type into the model's TypeSpec, or says why a table cannot hold it. */
#pragma once

#include "author/describe/declaration.h"
#include "author/describe/wrappers.h"

/* What assignment.ini says of one member, in a section [struct NAME]. */
typedef struct {
    const char *struct_name;
    const char *member;
    Declaration declaration;
} MemberDeclaration;

typedef struct {
    const char *settings_path;
    LIST(MemberDeclaration) members;
    Strings students_structs; /* those whose members each student chooses */
} TypeRules;

/* Either a type, or the rest of a sentence that begins with the value's name. */
typedef struct {
    const TypeSpec *type;
    const char *problem;
} Converted;

/* `words` is the declaration's reading of the innermost element, such as WORD_STRING. */
Converted convert_type(const TypeRules *rules, const CType *type, unsigned words);

/* The same for a value that is passed or returned as it is, and not through a pointer. */
Converted convert_by_value(const TypeRules *rules, const CType *type, unsigned words);

/* Checks a member's declaration against the struct, and adds it to the rules. */
void declare_member(TypeRules *rules, Settings *settings, const Setting *setting,
                    const char *struct_name, const CStruct *definition);

/* Whether that is one of the three kinds of char. */
bool is_one_byte_integer(const CType *type);

/* The end of a problem's sentence when no declaration can help. */
#define USE_A_DRIVER "Test the function through a driver in drivers.c that answers in plain types."
