/* Pairs the elements of two arrays, in any order.
 *
 * With a tolerance, an element may match several that do not match each other, so sorting both
 * arrays would fail right answers. Each element therefore becomes a point: its first coordinate
 * numbers all of it that must be exact, and the others are its reals. The actual points form a k-d
 * tree, in which each expected one finds a partner. If all that match it are taken, their partners
 * move on where they can, which takes two reals or more in an element to be of any use. */
#include "lab/lab.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef uint32_t Index; /* of an element, or of a node of the tree */
static const Index NONE = UINT32_MAX;

typedef struct {
    Index count;
    size_t width;    /* how many coordinates each has */
    double *at;      /* the coordinates, point after point */
    double *margins; /* for each of those: how far from it a match may be */
    Index *order;    /* of the points; for the actual ones, the point of each node */
} Points;

/* ---- From elements to points ---- */

typedef struct {
    double tolerance;
    Map exact_parts;
    Text exact; /* of the element in hand */
    double *at, *margin;
} Plotter;

static size_t real_count(const TypeSpec *type) {
    if (type->kind == TYPE_ARRAY) {
        return type->count * real_count(type->element);
    }
    size_t count = type->kind == TYPE_REAL;
    for (size_t i = 0; type->kind == TYPE_STRUCT && i < type->count; i++) {
        count += real_count(type->members[i].type);
    }
    return count;
}

static void plot_real(Plotter *plotter, const TypeSpec *type, double real) {
    bool kind[] = {isnan(real), real == INFINITY, real == -INFINITY};
    text_add_bytes(&plotter->exact, kind, sizeof kind);
    double coordinate = isfinite(real) ? real : 0;
    *plotter->at++ = coordinate;
    *plotter->margin++ = real_margin(type, plotter->tolerance, coordinate);
}

/* `size` bytes of the value are in use. */
static void plot(Plotter *plotter, const TypeSpec *type, const char *bytes, size_t size) {
    if (type->kind == TYPE_REAL) {
        plot_real(plotter, type, real_at(type, bytes));
    } else if (type->kind == TYPE_STRUCT) {
        for (const Member *member = type->members; member < type->members + type->count; member++) {
            plot(plotter, member->type, bytes + member->offset, member_size_in_use(member, bytes));
        }
    } else if (type->kind == TYPE_ARRAY) {
        text_add_bytes(&plotter->exact, &size, sizeof size);
        for (size_t at = 0; at < size; at += type->element->size) {
            plot(plotter, type->element, bytes + at, type->element->size);
        }
    } else if (type->kind == TYPE_STRING) {
        text_add_bytes(&plotter->exact, bytes, strnlen(bytes, size));
        text_add_bytes(&plotter->exact, "", 1);
    } else {
        text_add_bytes(&plotter->exact, bytes, size);
    }
}

static Points points_of(Plotter *plotter, const TypeSpec *element, Value array) {
    Points points = {(Index)(array.size / element->size), .width = 1 + real_count(element)};
    points.at = allocate(points.count * points.width * sizeof *points.at);
    points.margins = allocate(points.count * points.width * sizeof *points.margins);
    points.order = allocate(points.count * sizeof *points.order);
    for (Index i = 0; i < points.count; i++) {
        size_t first = i * points.width;
        plotter->exact.size = 0;
        plotter->at = points.at + first + 1;
        plotter->margin = points.margins + first + 1;
        plot(plotter, element, (const char *)array.bytes + i * element->size, element->size);
        points.at[first] =
            map_add_bytes(&plotter->exact_parts, plotter->exact.bytes, plotter->exact.size);
        points.order[i] = i;
    }
    return points;
}

static const double *point_at(const Points *points, Index element) {
    return points->at + element * points->width;
}

/* ---- The tree ----
 * The nodes from `low` up to `high` are a subtree, whose root is in their middle. */

typedef struct {
    const Points *points;
    size_t axis;
} Sorting;

/* The other axes break a tie. */
static int along_axis(const void *a, const void *b, void *context) {
    const Sorting *sorting = context;
    const double *first = point_at(sorting->points, *(const Index *)a);
    const double *second = point_at(sorting->points, *(const Index *)b);
    size_t axis = sorting->axis;
    for (size_t next = 0; first[axis] == second[axis] && next < sorting->points->width; next++) {
        axis = next;
    }
    return (first[axis] > second[axis]) - (first[axis] < second[axis]);
}

static void sort_points(const Points *points, Index low, Index high, size_t axis) {
    Sorting sorting = {points, axis};
    qsort_r(points->order + low, high - low, sizeof(Index), along_axis, &sorting);
}

/* That of the exact parts if those differ, or else the one whose reals differ the most. */
static size_t widest_axis(const Points *points, Index low, Index high) {
    size_t widest = 0;
    double widest_spread = 0;
    for (size_t axis = 0; axis < points->width; axis++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (Index node = low; node < high; node++) {
            least = fmin(least, point_at(points, points->order[node])[axis]);
            most = fmax(most, point_at(points, points->order[node])[axis]);
        }
        double spread = (most - least) / fmax(1, fmax(-least, most));
        if (axis == 0 && spread > 0) {
            return 0;
        }
        if (spread > widest_spread) {
            widest = axis;
            widest_spread = spread;
        }
    }
    return widest;
}

typedef struct {
    bool *has;
    Index *sizes; /* for each node: how many of its subtree the set has */
} NodeSet;

typedef struct {
    Points expected, actual;
    double reach; /* the share of the margins within which points match for now */
    Index *axes;  /* along which each node divides its subtree */
    NodeSet unpaired;
    NodeSet unvisited; /* by the search in hand, or by one that failed and so shows a dead end */
    Index *partner_of_node;
    Index *node_of;      /* each expected element's partner */
    Index *visited_from; /* for each node: the expected element that would take it */
    Index *visited;      /* the nodes, in the order of the search */
} Pairing;

static void build_tree(Pairing *pairing, Index low, Index high, size_t sorted_axis) {
    if (low == high) {
        return;
    }
    const Points *points = &pairing->actual;
    size_t axis = points->width > 1 ? widest_axis(points, low, high) : 0;
    if (axis != sorted_axis) {
        sort_points(points, low, high, axis);
    }
    Index root = (low + high) / 2;
    pairing->axes[root] = (Index)axis;
    pairing->unpaired.has[root] = pairing->unvisited.has[root] = true;
    pairing->unpaired.sizes[root] = pairing->unvisited.sizes[root] = high - low;
    build_tree(pairing, low, root, axis);
    build_tree(pairing, root + 1, high, axis);
}

/* Takes the first node that matches that expected element out of the set. NONE if there is none. */
static Index take_match(const Pairing *pairing, NodeSet set, Index element, Index low, Index high) {
    Index root = (low + high) / 2;
    if (low == high || set.sizes[root] == 0) {
        return NONE;
    }
    size_t width = pairing->actual.width;
    const double *wanted = point_at(&pairing->expected, element);
    const double *margins = pairing->expected.margins + element * width;
    const double *point = point_at(&pairing->actual, pairing->actual.order[root]);
    Index axis = pairing->axes[root];

    Index found = NONE;
    if (wanted[axis] - point[axis] <= pairing->reach * margins[axis]) {
        found = take_match(pairing, set, element, low, root);
    }
    bool takes_root = found == NONE && set.has[root];
    for (size_t i = 0; takes_root && i < width; i++) {
        takes_root = fabs(point[i] - wanted[i]) <= pairing->reach * margins[i];
    }
    if (takes_root) {
        set.has[root] = false;
        found = root;
    }
    if (found == NONE && point[axis] - wanted[axis] <= pairing->reach * margins[axis]) {
        found = take_match(pairing, set, element, root + 1, high);
    }
    set.sizes[root] -= found != NONE;
    return found;
}

static void put_back(NodeSet set, Index node, Index low, Index high) {
    Index root = (low + high) / 2;
    set.sizes[root]++;
    if (node < root) {
        put_back(set, node, low, root);
    } else if (node > root) {
        put_back(set, node, root + 1, high);
    } else {
        set.has[node] = true;
    }
}

/* ---- Pairing ---- */

/* The element leaves its own node, if it has one, to the element that visited that, and so on. */
static void hand_over(Pairing *pairing, Index element, Index node) {
    while (node != NONE) {
        Index left = pairing->node_of[element];
        pairing->node_of[element] = node;
        pairing->partner_of_node[node] = element;
        node = left;
        element = left != NONE ? pairing->visited_from[left] : NONE;
    }
}

/* A breadth-first search for a chain of elements that can each make way for the one before. */
static bool find_partner(Pairing *pairing, Index element) {
    Index end = pairing->actual.count;
    Index visited_count = 0;
    Index searched_count = 0;
    Index searcher = element;
    Index free_node = take_match(pairing, pairing->unpaired, element, 0, end);
    while (free_node == NONE) {
        Index node = take_match(pairing, pairing->unvisited, searcher, 0, end);
        if (node != NONE) {
            pairing->visited[visited_count++] = node;
            pairing->visited_from[node] = searcher;
            element = pairing->partner_of_node[node];
            free_node = take_match(pairing, pairing->unpaired, element, 0, end);
        } else if (searched_count < visited_count) {
            searcher = pairing->partner_of_node[pairing->visited[searched_count++]];
        } else {
            return false;
        }
    }
    hand_over(pairing, element, free_node);
    for (Index i = 0; i < visited_count; i++) {
        put_back(pairing->unvisited, pairing->visited[i], 0, end);
    }
    return true;
}

/* Where points lie within each other's margins, the closest go first, which keeps the chains short.
 */
static void pair_close_points(Pairing *pairing) {
    static const double REACHES[] = {1e-6, 1e-4, 1e-2, 0.1};
    for (size_t round = 0; round < COUNT_OF(REACHES); round++) {
        pairing->reach = REACHES[round];
        for (Index i = 0; i < pairing->expected.count; i++) {
            if (pairing->node_of[i] == NONE) {
                Index node = take_match(pairing, pairing->unpaired, i, 0, pairing->actual.count);
                hand_over(pairing, i, node);
            }
        }
    }
}

static Index *new_indexes(Index count) {
    return allocate(count * sizeof(Index));
}

static Pairing new_pairing(double tolerance, const TypeSpec *element, Value expected,
                           Value actual) {
    Plotter plotter = {.tolerance = tolerance};
    Pairing pairing = {0};
    pairing.expected = points_of(&plotter, element, expected);
    pairing.actual = points_of(&plotter, element, actual);
    Index count = pairing.actual.count;
    pairing.axes = new_indexes(count);
    pairing.unpaired = (NodeSet){allocate(count * sizeof(bool)), new_indexes(count)};
    pairing.unvisited = (NodeSet){allocate(count * sizeof(bool)), new_indexes(count)};
    pairing.partner_of_node = new_indexes(count);
    pairing.node_of = new_indexes(pairing.expected.count);
    for (Index i = 0; i < pairing.expected.count; i++) {
        pairing.node_of[i] = NONE;
    }
    pairing.visited_from = new_indexes(count);
    pairing.visited = new_indexes(count);
    build_tree(&pairing, 0, count, SIZE_MAX);
    /* With one real, the lowest match for each in turn then leaves nothing to hand over. */
    sort_points(&pairing.expected, 0, pairing.expected.count, 0);
    return pairing;
}

Unpaired find_unpaired(const CallSpec *call, const TypeSpec *element, Value expected,
                       Value actual) {
    MemoryMark *mark = memory_mark();
    Pairing pairing = new_pairing(call->tolerance, element, expected, actual);
    if (real_count(element) > 1) {
        pair_close_points(&pairing);
    }
    pairing.reach = 1;
    Unpaired unpaired = {0};
    for (Index i = 0; i < pairing.expected.count; i++) {
        Index wanted = pairing.expected.order[i];
        bool is_paired = pairing.node_of[wanted] != NONE || find_partner(&pairing, wanted);
        if (!is_paired && unpaired.missing == NULL) {
            unpaired.missing = (const char *)expected.bytes + wanted * element->size;
        }
    }
    for (Index node = 0; node < pairing.actual.count && unpaired.extra == NULL; node++) {
        if (pairing.unpaired.has[node]) {
            Index found = pairing.actual.order[node];
            unpaired.extra = (const char *)actual.bytes + found * element->size;
        }
    }
    memory_release(mark);
    return unpaired;
}
