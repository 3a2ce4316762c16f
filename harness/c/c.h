/* Reads C text, without the preprocessor and without a compiler.
 *
 *   tokens.c      the lexer, which all the others build on
 *   outline.c     where the functions lie, even in broken code
 *   variables.c   which variables they declare
 *   same_code.c   whether two files hold the same version of a function
 *   pattern.c     patterns over tokens
 *   parse.c       a syntax tree, for code that compiles
 *   syntax.c      questions about that tree
 *   shapes.c      the rough types of its expressions
 */
#pragma once

#include "base/base.h"

/* tokens.c */

typedef enum {
    TOKEN_WORD, /* a name or a keyword */
    TOKEN_SIGN, /* a whole operator of C's, such as <<=, or any other character of punctuation */
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_DIRECTIVE, /* a whole preprocessor line */

    /* Only parsed Code has these. */
    TOKEN_MARK, /* a whole statement that the build put in where a return is missing */
    TOKEN_END,  /* its text is "" */
} TokenKind;

typedef struct {
    TokenKind kind;
    int line;
    size_t at; /* its offset in the file's text */
    size_t size;
    const char *text;
} Token;

static inline bool is_literal_token(const Token *token) {
    return token->kind == TOKEN_NUMBER || token->kind == TOKEN_CHARACTER ||
           token->kind == TOKEN_STRING;
}

bool is_word_byte(char byte);

/* The words of a directive: "define", "N" and "9" for "#define N 9". */
Strings directive_words(const char *text, const Token *directive);

/* Reads an integer or a plain character constant that fits in an int. */
bool constant_value(const char *text, long *value);

typedef struct {
    size_t at;
    size_t size;
} Span;

typedef LIST(Span) Spans;

/* Where the comments lie that start with two slashes, those in directives too. */
Spans line_comments(const char *text, size_t size);

/* outline.c: a rough map of C text: its tokens, and where its function definitions lie. It is for
 * choosing files and for editing the copy that is compiled, so it must work on broken code. What a
 * function is and does is read from the compiled object instead, wherever that shows it. */

/* The offsets are in the text, with start <= name_at < head_end <= end. */
typedef struct {
    const char *name;
    size_t start;    /* of its result type */
    size_t name_at;  /* of its name */
    size_t head_end; /* just past its parameters */
    size_t end;      /* just past its body */
    int line;
    bool is_static;
    bool is_unclosed; /* it opens more braces than it closes */
} Definition;

typedef struct {
    const char *text;
    size_t size;
    Token *tokens; /* not comments, bytes beyond ASCII, or any but the directives inside "#if 0" */
    size_t token_count;
    LIST(Definition) definitions; /* in order; none overlaps another */
} Outline;

/* The outline points into the text, which must outlast it. */
Outline outline_of(const char *text, size_t size);

/* Each of these returns NULL if there is none. */
const Definition *outline_find(const Outline *outline, const char *name);
const Definition *outline_around(const Outline *outline, size_t offset);
const Token *outline_directive_at(const Outline *outline, size_t offset);

/* The first token of the definition that is this word, or NULL. */
const Token *outline_word_in(const Outline *outline, const Definition *definition,
                             const char *word);

/* The tokens of a #define, starting with that word. None for any other directive. */
Outline outline_of_macro(const Outline *outline, const Token *directive);

/* Whether the word stands in the code or in a #define. Comments and strings do not count. */
bool outline_mentions(const Outline *outline, const char *word);
bool outline_macro_mentions(const Outline *outline, const char *word); /* only in a #define */

/* The files that its #include lines name, as they are written between the quotes or brackets. */
Strings outline_includes(const Outline *outline);

/* Whether two files differ in nothing but comments and layout. */
bool outline_has_same_tokens(const Outline *a, const Outline *b);

/* All are false for an index past the end. `words` has spaces between them. */
bool outline_token_is(const Outline *outline, size_t index, const char *text);
bool outline_token_is_any(const Outline *outline, size_t index, const char *words);
bool outline_token_is_word(const Outline *outline, size_t index);

/* Whether the token starts, or ends, with one of the characters in `signs`. Broken code may have
 * `==` where `=` was meant, or `0.` for `0;`. A word or a quoted text ends with none. */
bool outline_token_starts_with(const Outline *outline, size_t index, const char *signs);
bool outline_token_ends_with(const Outline *outline, size_t index, const char *signs);

const char *outline_token_text(const Outline *outline, size_t index); /* "" past the end */
size_t outline_token_end(const Outline *outline, size_t index);       /* the offset just past it */

/* The index of the first token that ends after the offset, or the number of tokens. */
size_t outline_token_from(const Outline *outline, size_t offset);

/* The tokens from `first` up to, and not including, `end`. */
typedef struct {
    size_t first;
    size_t end;
} TokenRange;

TokenRange outline_tokens_on(const Outline *outline, int line); /* none for line 0 */

/* How many tokens in the range are this word or sign. */
long count_tokens(const Outline *outline, TokenRange range, const char *text);

/* The index of the bracket that pairs with the one at `index`, or the number of tokens. */
size_t outline_partner(const Outline *outline, size_t index);

/* The tokens from start to end, on one line. */
char *outline_words(const Outline *outline, size_t start, size_t end);

/* The offset of a line and column, both from 1. Past the end of either is that end. */
size_t outline_offset(const Outline *outline, int line, int column);

/* The line and the column of an offset, both from 1. */
int outline_line(const Outline *outline, size_t offset);
int outline_column(const Outline *outline, size_t offset);

/* The declaration outside any function that holds the offset, without its semicolon. If there is
 * none, start and end are both the offset. */
void outline_declaration(const Outline *outline, size_t offset, size_t *start, size_t *end);

/* The text with `replacement`, which has no newline, for the tokens from start to end. Newlines
 * and the directives that begin after `start` stay, so no line number changes. */
Text outline_replace(const Outline *outline, size_t start, size_t end, const char *replacement);

typedef struct {
    const char *name; /* within the submission; safe to show, and to give to a compiler */
    Outline outline;  /* of the decoded text */
    bool is_header;
    bool is_test; /* it includes Criterion, so it is no part of a solution */
} SourceFile;

typedef LIST(SourceFile) SourceFiles;

/* The file that a compiler or debug information means by this path, or NULL. */
const SourceFile *source_file_at(SourceFiles files, const char *path);

/* A line of a student's file. `file` is NULL for nowhere. */
typedef struct {
    const SourceFile *file;
    int line;
} Place;

static inline bool is_same_place(Place a, Place b) {
    return a.file == b.file && a.line == b.line;
}

typedef LIST(Place) Places;

static inline bool has_place(Places places, Place wanted) {
    FOR_EACH (const Place *place, places) {
        if (is_same_place(*place, wanted)) {
            return true;
        }
    }
    return false;
}

/* variables.c */

typedef struct {
    size_t name;      /* the index of its name in its declaration */
    size_t scope_end; /* the index of the last token before which it is surely in scope */
} DeclaredName;

typedef LIST(DeclaredName) DeclaredNames;

/* The parameters, variables and members that the tokens from `first` up to `end` declare, in order.
 * Those tokens are a function, a declaration or some statements. */
DeclaredNames outline_variables(const Outline *outline, size_t first, size_t end);

/* same_code.c */

/* Compares the function's tokens, and those of each helper, macro, table and type that it names,
 * directly or not, and that both files define. The functions in `stops` are not followed. */
bool is_same_function(const Outline *a, const Outline *b, const char *name, const Strings *stops);

/* pattern.c: patterns over tokens, so that a beginner's mistake can be written down as data.
 *
 * A pattern is a list of items with spaces between them, such as "for $name in range ( $any )". An
 * item is a word or an operator that must stand there, or one of these wildcards:
 *
 *   $[a|b]      one of those words or operators
 *   $name       a name that is no keyword
 *   $type       a basic type, such as "unsigned short"
 *   $number     $char 'x'     $string "text"
 *   $letter     a string of one character: "x"
 *   $quoted     several characters in single quotes: 'text'
 *   $value      a name, literal or bracket, with the [], () and . that follow it
 *   $element    a value that ends in ]
 *   $any        as few tokens as possible, with brackets paired and no ; { or } outside them
 *   $line       the rest of the line
 *   $logic      && or ||
 *   $order      <, <=, > or >=
 *   $function   the name of a function of this file, with no ( after it
 *   $array      a parameter that the function around it declares with []
 *   $1          the same tokens as the first wildcard matched
 *
 * These test a position, and match no token:
 *
 *   $start      a statement may start here
 *   $always     a statement starts here, and no if, else or loop governs it alone
 *   $more       another statement of the same block follows, and has no label
 *   $eol        the line ends here
 */

enum { MOST_CAPTURES = 9 };

typedef struct {
    TokenRange whole;
    TokenRange captures[MOST_CAPTURES]; /* one for each wildcard that matches tokens */
    size_t capture_count;
} Match;

/* Whether the pattern matches from the token at that index on. */
bool pattern_match(const Outline *outline, size_t index, const char *pattern, Match *match);

/* The first match that starts on that line. */
bool pattern_find_on_line(const Outline *outline, int line, const char *pattern, Match *match);

/* The template, with $1 to $9 replaced by what the wildcards matched, $0 by the whole match, and @1
 * to @9 by what stands between a literal's quotes. The result is one line. */
char *pattern_fill(const Outline *outline, const Match *match, const char *template);

bool is_keyword(const Outline *outline, size_t index);

/* parse.c: a syntax tree of a student's file, with a rough type for each expression.
 *
 * The file is known to compile, and is read without the preprocessor. A function that the parser
 * does not understand is left out of the tree, and so gets no hint. A wrong guess at a type costs
 * at most a candidate: the compiler and the cases check every one. */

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
    Token *tokens; /* none is a directive, and the last is a TOKEN_END */
    size_t token_count;
    Strings *directives; /* for each token, the preprocessor's lines that stand right before it */
    LIST(Syntax *) top_level; /* its functions and its declarations, in order */
    LIST(Name *) names;       /* its headers' too, in the order of their declarations */
} Code;

struct Syntax {
    SyntaxKind kind;
    Part part;
    const Code *code;
    size_t first, end; /* it covers the tokens from `first` up to, but not including, `end` */
    size_t sign;       /* the token that is its operator, keyword or name */
    Syntax *parent;
    LIST(Syntax *) children;
    Shape shape;
    const Name *name; /* what it names or declares, or NULL */
};

/* `before` holds the names of the headers, or is NULL. */
Code *code_parse(const SourceFile *file, const Outline *outline, const Code *before);

/* syntax.c: questions about the tree. Those that return a node return NULL if there is none. */

typedef LIST(const Syntax *) Nodes;

typedef LIST(const Name *) Names;

const Syntax *code_function(const Code *code, const char *name);
char *code_text(const Code *code, size_t first, size_t end); /* with a space between tokens */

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

/* shapes.c */

bool is_integer_shape(Shape shape); /* an integer of any size */
bool is_number_shape(Shape shape);  /* or a real */
bool is_string_shape(Shape shape);  /* a pointer to char, or an array of them */
bool is_same_shape(Shape a, Shape b);
