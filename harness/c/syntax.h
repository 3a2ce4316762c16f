/* A syntax tree of a student's file, with a rough type for each expression.
 *
 * The file is known to compile, and is read without the preprocessor. A function that the parser
 * does not understand is left out of the tree, and so gets no hint. A wrong guess at a type costs
 * at most a candidate: the compiler and the cases check every one. */
#pragma once

#include "c/lexemes.h"

typedef enum {
    SYNTAX_NAME,
    SYNTAX_NUMBER,
    SYNTAX_CHARACTER,
    SYNTAX_STRING,
    SYNTAX_PARENTHESES,
    SYNTAX_PREFIX,
    SYNTAX_POSTFIX,
    SYNTAX_BINARY,
    SYNTAX_ASSIGNMENT,
    SYNTAX_CONDITIONAL, /* a ? b : c */
    SYNTAX_CALL,
    SYNTAX_SUBSCRIPT,
    SYNTAX_MEMBER,
    SYNTAX_CAST, /* or a compound literal, if its operand is a list */
    SYNTAX_SIZEOF,
    SYNTAX_LIST, /* {1, 2, 3} */

    SYNTAX_DECLARATOR, /* one name of a declaration, with its sizes and its first value */
    SYNTAX_FUNCTION,

    SYNTAX_DECLARATION, /* from here on, statements */
    SYNTAX_EXPRESSION_STATEMENT,
    SYNTAX_BLOCK,
    SYNTAX_IF,
    SYNTAX_FOR,
    SYNTAX_WHILE,
    SYNTAX_DO,
    SYNTAX_SWITCH,
    SYNTAX_CASE, /* the label alone, or `default:` */
    SYNTAX_LABEL,
    SYNTAX_RETURN,
    SYNTAX_JUMP, /* break, continue or goto */
    SYNTAX_EMPTY,
    SYNTAX_MARK,
} SyntaxKind;

/* What a node is to its parent. */
typedef enum {
    PART_ITEM,  /* of a block, a list or a declaration */
    PART_LEFT,  /* also an only operand, the array of a subscript, the function of a call */
    PART_RIGHT, /* also the value of an assignment */
    PART_INDEX,
    PART_ARGUMENT,
    PART_CONDITION,
    PART_BODY,
    PART_ELSE,
    PART_START, /* of a for loop */
    PART_STEP,
    PART_VALUE, /* of a declarator, a return, a case, a switch or an expression statement */
    PART_SIZE,  /* of an array */
} Part;

typedef enum {
    BASE_UNKNOWN,
    BASE_VOID,
    BASE_BOOL,
    BASE_CHAR,
    BASE_INT,
    BASE_REAL,
    BASE_STRUCT
} Base;

/* A rough type. */
typedef struct {
    Base base;
    int depth; /* how many pointers and array dimensions lie above the base */
    bool is_unsigned;
    const char *tag; /* tells structs apart */
} Shape;

typedef enum { NAME_VARIABLE, NAME_FUNCTION, NAME_TYPE, NAME_CONSTANT, NAME_MEMBER } NameKind;

typedef struct Syntax Syntax;

/* Something that has been declared. A constant is an enumerator, or a macro for one number. */
typedef struct Name {
    NameKind kind;
    const char *text;
    Shape shape; /* of a function, its result */
    Place place;
    const Syntax *declarator; /* NULL for a constant */
    const Syntax *scope;      /* the block, loop or function; NULL outside every function */
    bool is_parameter;
    bool is_static;
    bool is_const;
    bool is_array;      /* as written, even if it is a parameter */
    bool is_table;      /* a global or static variable with a first value, which is only read */
    bool has_value;     /* for a constant */
    long value;         /* for a constant that has one */
    const char *holder; /* for a member, the tag of its struct */
    LIST(const struct Name *) parameters;
} Name;

/* A parsed file. */
typedef struct {
    const SourceFile *file;
    const Outline *outline;
    Lexeme *lexemes;
    size_t lexeme_count;
    LIST(Syntax *) top_level; /* its functions and its declarations, in order */
    LIST(Name *) names;       /* its headers' too, in the order of their declarations */
} Code;

struct Syntax {
    SyntaxKind kind;
    Part part;
    const Code *code;
    size_t first, end; /* it covers the lexemes from `first` up to, but not including, `end` */
    size_t sign;       /* the lexeme that is its operator, keyword or name */
    Syntax *parent;
    LIST(Syntax *) children;
    Shape shape;
    const Name *name; /* what it names or declares, or NULL */
};

/* parse.c. `before` holds the names of the headers, or is NULL. */
Code *code_parse(const SourceFile *file, const Outline *outline, const Code *before);

/* syntax.c: questions about the tree. Those that return a node return NULL if there is none. */

typedef LIST(const Syntax *) Nodes;

typedef LIST(const Name *) Names;

const Syntax *code_function(const Code *code, const char *name);
char *code_text(const Code *code, size_t first, size_t end); /* with a space between lexemes */

char *as_written(const Code *code, size_t first, size_t end); /* spaced as in the file */

char *node_text(const Syntax *node);
const char *sign_of(const Syntax *node);
int node_line(const Syntax *node); /* of its sign */
int node_column(const Syntax *node);
const Syntax *part_of(const Syntax *node, Part part);
const Syntax *left_of(const Syntax *node);
const Syntax *right_of(const Syntax *node);
const Syntax *without_parentheses(const Syntax *node);
const Syntax *with_parentheses(const Syntax *node); /* the outermost pair around it, or itself */
const Syntax *enclosing(const Syntax *node, SyntaxKind kind);
const Syntax *enclosing_loop(const Syntax *node);
const Syntax *statement_of(const Syntax *node);        /* a loop, for what stands in its head */
const Syntax *next_statement(const Syntax *statement); /* in the same block */
const Syntax *previous_statement(const Syntax *statement);
const Syntax *last_statement(const Syntax *body); /* of a block; any other statement is its own */
const Syntax *expression_of(const Syntax *statement); /* of an expression statement */
const Syntax *start_value(const Syntax *loop);        /* the 0 in for (i = 0; ...) */
const Name *root_variable(const Syntax *node);        /* `a` in a[i].b */
Nodes nodes_in(const Syntax *node);                   /* itself first, in the text's order */
Nodes uses_of(const Syntax *node, const Name *name);
Names variables_at(const Syntax *node); /* in scope there */

/* All of these take NULL, and are then false. `signs` and `names` are lists for is_among. */
static inline bool is_kind(const Syntax *node, SyntaxKind kind) {
    return node != NULL && node->kind == kind;
}

static inline bool is_operator(const Syntax *node, SyntaxKind kind, const char *signs) {
    return is_kind(node, kind) && is_among(sign_of(node), signs);
}

static inline bool is_variable(const Syntax *node) {
    return is_kind(node, SYNTAX_NAME) && node->name != NULL && node->name->kind == NAME_VARIABLE;
}

bool is_call_to(const Syntax *node, const char *names);
bool is_comparison(const Syntax *node);
bool is_logical(const Syntax *node); /* && or || */
bool is_loop(const Syntax *node);
bool is_expression(const Syntax *node);
bool is_statement(const Syntax *node);

bool node_contains(const Syntax *outer, const Syntax *inner); /* a node contains itself */
bool is_assigned(const Syntax *node);     /* it is written, stepped, or has its address taken */
bool is_tested(const Syntax *node);       /* only its truth is used */
bool is_compile_time(const Syntax *node); /* in a case label, an array's size or a sizeof */

/* That, or in the first value of a static variable. A table is stored again as the code runs. */
bool must_be_constant(const Syntax *node);

bool has_directive(const Syntax *node);           /* of the preprocessor, within it */
bool node_value(const Syntax *node, long *value); /* of a literal or a named constant */

/* Works out Name.is_table, once the whole file has been parsed. */
bool is_only_read(const Code *code, const Name *variable);

bool is_integer_shape(Shape shape); /* an integer of any size */
bool is_number_shape(Shape shape);  /* or a real */
bool is_string_shape(Shape shape);  /* a pointer to char, or an array of them */
bool is_same_shape(Shape a, Shape b);
