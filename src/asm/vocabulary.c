#include "asm/vocabulary.h"

#include "ghost/view.h"

// clang-format off
const KeywordInfo keywords[NO_KEYWORD] = {
    [KEY_JMP] = {"jmp", "jmp TARGET", "Short for mov pc, TARGET. From one proc to another, it is a tail call."},
    [KEY_JNE] = {"jne", "jne TARGET, X, Y", "Jumps if X is not Y. It takes 2 instructions."},
    [KEY_JLE] = {"jle", "jle TARGET, X, Y", "Jumps if X <= Y, unsigned. It takes 2 instructions."},
    [KEY_JGE] = {"jge", "jge TARGET, X, Y", "Jumps if X >= Y, unsigned. It takes 2 instructions."},
    [KEY_VAR] = {"var", "var NAME[[LENGTH]] [at ADDRESS], ...", "Names cells: the lowest that are free, or those given."},
    [KEY_TABLE] = {"table", "table NAME = VALUE, ...", "An array that is filled here, by one instruction for each value but 0."},
    [KEY_SET] = {"set", "set NAME, VALUE", "A definition that may be set again. Each use sees the latest above it."},
    [KEY_PROC] = {"proc", "proc NAME", "Begins a subroutine, whose labels and variables are its own."},
    [KEY_ENDP] = {"endp", "endp", "Ends a proc. It does not return."},
    [KEY_CALL] = {"call", "call NAME", "Calls a proc. It takes 2 instructions."},
    [KEY_RET] = {"ret", "ret", "Returns from a proc."},
    [KEY_IF] = {"if", "if X < Y", "Begins lines that run if unsigned comparisons hold. Join them with &&, || and !."},
    [KEY_ELSE] = {"else", "else", "Begins the lines that run if the comparison fails."},
    [KEY_ENDIF] = {"endif", "endif", "Ends an if."},
    [KEY_WHILE] = {"while", "while X < Y", "Begins lines that repeat while a test holds, as for if."},
    [KEY_ENDWHILE] = {"endwhile", "endwhile", "Ends a while."},
    [KEY_BREAK] = {"break", "break", "Leaves the innermost while."},
    [KEY_CONTINUE] = {"continue", "continue", "Goes on to the test of the innermost while."},
    [KEY_MACRO] = {"macro", "macro NAME [PARAMETER[=DEFAULT], ...]", "Begins lines that stand in for each later use of NAME."},
    [KEY_ENDM] = {"endm", "endm", "Ends a macro."},
    [KEY_REPT] = {"rept", "rept COUNT[, NAME]", "Begins lines that are copied COUNT times, with NAME counting from 0."},
    [KEY_ENDR] = {"endr", "endr", "Ends a rept."},
    [KEY_INCLUDE] = {"include", "include \"FILE\"", "Reads a file, from this file's folder."},
    [KEY_ASSERT] = {"assert", "assert EXPR", "Stops the debugger if EXPR is 0 when control passes here. It takes no instruction."},
};

const BuiltinConstant builtin_constants[] = {
    {"UP", UP, MEANS_DIRECTION},
    {"RIGHT", RIGHT, MEANS_DIRECTION},
    {"DOWN", DOWN, MEANS_DIRECTION},
    {"LEFT", LEFT, MEANS_DIRECTION},
    {"WALL", SQUARE_WALL, MEANS_SQUARE},
    {"EMPTY", SQUARE_EMPTY, MEANS_SQUARE},
    {"PILL", SQUARE_PILL, MEANS_SQUARE},
    {"POWER_PILL", SQUARE_POWER_PILL, MEANS_SQUARE},
    {"FRUIT", SQUARE_FRUIT, MEANS_SQUARE},
    {"LAMBDAMAN_START", SQUARE_LAMBDAMAN, MEANS_SQUARE},
    {"GHOST_START", SQUARE_GHOST, MEANS_SQUARE},
    {"STANDARD", VITALITY_STANDARD, MEANS_VITALITY},
    {"FRIGHT", VITALITY_FRIGHT, MEANS_VITALITY},
    {"INVISIBLE", VITALITY_INVISIBLE, MEANS_VITALITY},
    {0},
};
// clang-format on

const char *const interrupt_words[INTERRUPT_COUNT] = {
    [INT_REQUEST] = "request", [INT_LAMBDAMAN] = "lambdaman", [INT_INDEX] = "index",
    [INT_HOME] = "home",       [INT_POSITION] = "position",   [INT_STATE] = "state",
    [INT_SQUARE] = "square",   [INT_PRINT] = "print",
};

Keyword keyword_of(Token token) {
    Keyword keyword = 0;
    if (*token.start == '.')
        token = without_sigil(token);
    while (keyword < NO_KEYWORD && !token_is(token, keywords[keyword].name))
        keyword++;
    return keyword;
}

bool is_definition_keyword(Token token) {
    static const char *const words[] = {"def", ".def", "%def", "const", ".const", "alias", ".alias", ".equ"};
    for (size_t i = 0; i < COUNT(words); i++)
        if (token_is(token, words[i]))
            return true;
    return false;
}

int builtin_constant(Token token) {
    for (const BuiltinConstant *constant = builtin_constants; constant->name; constant++)
        if (token_is(token, constant->name))
            return constant->value;
    return -1;
}

int interrupt_of(Token token) {
    for (int number = 0; number < INTERRUPT_COUNT; number++)
        if (interrupt_words[number] && token_is(token, interrupt_words[number]))
            return number;
    return -1;
}

int opcode_of(Token token) {
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        if (token_is(token, opcodes[opcode].name))
            return opcode;
    return -1;
}
