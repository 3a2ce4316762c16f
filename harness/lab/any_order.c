/* Pairs the elements of two arrays, in any order.
 *
 * With a tolerance, an element may match several that do not match each other, so comparing two
 * sorted arrays would fail right answers. Sorting only narrows the search: the elements that may
 * match one lie side by side. If all that do are taken, their partners move on where they can. */
#include "lab/lab.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef uint32_t Index;
static const Index NONE = UINT32_MAX;

/* Two elements can match only if their hashes are equal, and their sums are within the margin. */
typedef struct {
    uint64_t hash;   /* of all that must be exact */
    long double sum; /* of its reals, with uneven weights so that {1, 2} lies apart from {2, 1} */
    long double margin;
    const char *bytes;
} Element;

typedef struct {
    const TypeSpec *type;
    double tolerance;
    Index count; /* of the actual elements */
    Element *actual;
    const Element **partners; /* for each: the expected element that has it, or NULL */

    /* Sets of actual elements. An entry is its own index, or else lies before the next member. */
    Index *unpaired;
    Index *unvisited; /* by the searches since the last that moved a partner */
    Index *visited;   /* the others, in the order of the search */
    Index visited_count;
    Index *visited_from; /* for each: the one whose partner would take it, or NONE */
} Pairing;

/* `size` bytes of the value are in use. */
static void summarise(Element *element, double tolerance, const TypeSpec *type, const char *bytes,
                      size_t size) {
    if (type->kind == TYPE_REAL) {
        double real = real_at(type, bytes);
        uint8_t kind = (uint8_t)fpclassify(isfinite(real) ? 0 : real);
        element->hash = hash_bytes(element->hash, &kind, sizeof kind);
        real = isfinite(real) ? real : 0;
        long double weight = 1 + (long double)(element->hash % 1000003) / 1000003;
        long double rounding = 1e-12L * fmax(1, fabs(real));
        element->sum += weight * real;
        element->margin += weight * (real_margin(type, tolerance, real) + rounding);
    } else if (type->kind == TYPE_STRUCT) {
        for (const Member *member = type->members; member < type->members + type->count; member++) {
            summarise(element, tolerance, member->type, bytes + member->offset,
                      member_size_in_use(member, bytes));
        }
    } else if (type->kind == TYPE_ARRAY) {
        for (size_t at = 0; at < size; at += type->element->size) {
            summarise(element, tolerance, type->element, bytes + at, type->element->size);
        }
    } else {
        size = type->kind == TYPE_STRING ? strnlen(bytes, size) : size;
        element->hash = hash_bytes(element->hash, bytes, size);
    }
}

static int by_hash_and_sum(const void *a, const void *b) {
    const Element *first = a;
    const Element *second = b;
    if (first->hash != second->hash) {
        return first->hash < second->hash ? -1 : 1;
    }
    return (first->sum > second->sum) - (first->sum < second->sum);
}

static Element *sorted_elements(double tolerance, const TypeSpec *type, Value array) {
    size_t count = array.size / type->size;
    Element *elements = allocate(count * sizeof *elements);
    for (size_t i = 0; i < count; i++) {
        elements[i] = (Element){HASH_START, .bytes = (const char *)array.bytes + i * type->size};
        summarise(&elements[i], tolerance, type, elements[i].bytes, type->size);
    }
    qsort(elements, count, sizeof *elements, by_hash_and_sum);
    return elements;
}

/* The first member of the set from that index on. The count is always a member. */
static Index next_in(Index *set, Index index) {
    while (set[index] != index) {
        set[index] = set[set[index]];
        index = set[index];
    }
    return index;
}

/* The first actual element that is not below this one. */
static Index first_from(const Pairing *pairing, Element lowest) {
    Index low = 0;
    for (Index high = pairing->count; low < high;) {
        Index middle = (low + high) / 2;
        if (by_hash_and_sum(&pairing->actual[middle], &lowest) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Takes the first match from `start` on out of the set. NONE if there is none. */
static Index take_match(const Pairing *pairing, Index *set, const Element *wanted, Index start) {
    Element lowest = {wanted->hash, .sum = wanted->sum - wanted->margin};
    Element highest = {wanted->hash, .sum = wanted->sum + wanted->margin};
    Index at = next_in(set, start > 0 ? start : first_from(pairing, lowest));
    while (at < pairing->count && by_hash_and_sum(&pairing->actual[at], &highest) <= 0) {
        if (elements_match(pairing->type, pairing->tolerance, wanted->bytes,
                           pairing->actual[at].bytes)) {
            set[at] = at + 1;
            return at;
        }
        at = next_in(set, at + 1);
    }
    return NONE;
}

/* `wanted` has the actual element `from`, or NONE. This queues all that it could have instead. */
static void visit_matches(Pairing *pairing, const Element *wanted, Index from) {
    Index at = take_match(pairing, pairing->unvisited, wanted, 0);
    for (; at != NONE; at = take_match(pairing, pairing->unvisited, wanted, at + 1)) {
        pairing->visited[pairing->visited_count++] = at;
        pairing->visited_from[at] = from;
    }
}

/* A breadth-first search for a chain of elements that can each make way for the one before. What a
 * search that fails has visited is a dead end for the next too. */
static bool find_partner(Pairing *pairing, const Element *wanted) {
    Index next = pairing->visited_count;
    Index from = NONE;
    Index found = take_match(pairing, pairing->unpaired, wanted, 0);
    while (found == NONE) {
        visit_matches(pairing, from != NONE ? pairing->partners[from] : wanted, from);
        if (next == pairing->visited_count) {
            return false;
        }
        from = pairing->visited[next++];
        found = take_match(pairing, pairing->unpaired, pairing->partners[from], 0);
    }
    while (from != NONE && pairing->visited_count > 0) {
        Index visited = pairing->visited[--pairing->visited_count];
        pairing->unvisited[visited] = visited;
    }
    for (; from != NONE; from = pairing->visited_from[from]) {
        pairing->partners[found] = pairing->partners[from];
        found = from;
    }
    pairing->partners[found] = wanted;
    return true;
}

static Index *all_indexes_to(Index count) {
    Index *indexes = allocate((count + 1) * sizeof *indexes);
    for (Index i = 0; i <= count; i++) {
        indexes[i] = i;
    }
    return indexes;
}

Unpaired find_unpaired(const CallSpec *call, const TypeSpec *element, Value expected,
                       Value actual) {
    MemoryMark *mark = memory_mark();
    Index count = (Index)(actual.size / element->size);
    Pairing pairing = {element,
                       call->tolerance,
                       count,
                       sorted_elements(call->tolerance, element, actual),
                       .partners = allocate(count * sizeof(Element *)),
                       .unpaired = all_indexes_to(count),
                       .unvisited = all_indexes_to(count),
                       .visited = allocate(count * sizeof(Index)),
                       .visited_from = allocate(count * sizeof(Index))};
    const Element *wanted = sorted_elements(call->tolerance, element, expected);
    Unpaired unpaired = {0};
    for (size_t i = 0; i < expected.size / element->size; i++) {
        if (!find_partner(&pairing, &wanted[i]) && unpaired.missing == NULL) {
            unpaired.missing = wanted[i].bytes;
        }
    }
    Index extra = next_in(pairing.unpaired, 0);
    unpaired.extra = extra < count ? pairing.actual[extra].bytes : NULL;
    memory_release(mark);
    return unpaired;
}
