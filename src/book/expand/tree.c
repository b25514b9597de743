#include "book/expand/tree.h"

#include "base/numbers.h"
#include "book/probe.h"
#include "book/rating.h"
#include "eval/score.h"
#include "rules/legality.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FAVOURED_GAMES = 5 };
// A search's own scores lie about this many times closer together than backed-up ones.
enum { SEARCH_SCORE_WEIGHT = 3 };
// Against an opponent, a line that is e times less likely costs this much more. Where its games say
// nothing, so does a move of its own that looks worse to a search by UNLIKELY_LOSS.
enum { COST_PER_NAT = 100, UNLIKELY_LOSS = 20 };

typedef struct {
    Move move;
    int depth, search_score, score;
    int64_t nodes;
    bool favoured, changed;
    int child; // NO_NODE at the ply limit
    int games; // of the opponent's, in which it was played
    int cost;  // of a move of the opponent's
} TreeBranch;

typedef enum { NODE_LEAF, NODE_CLAIMED, NODE_SEARCHED } NodeState;

// A leaf that may be claimed, or NO_NODE, and the cost of the way to it.
typedef struct {
    int leaf;
    int64_t cost;
} Way;

// An item in the list of a node's parents.
typedef struct {
    int parent, next;
} ParentLink;

// A position is a node for each ply at which it comes, so that a battle's lines cannot form a
// cycle.
typedef struct {
    Position position; // in its canonical orientation
    BookKey key;
    int ply;
    NodeState state;
    TreeBranch *branches;
    int branch_count;
    int games;       // of the opponent's that went on by its branches
    int value;       // the best score of its branches, or the one to expect of the opponent
    Way cheapest[2]; // from here, by the colour that plays from the book
    int first_link;
    bool stale; // its value and its ways must be worked out again
    int next_stale;
    int same_position; // an earlier node of this position, at another ply
} TreeNode;

struct Tree {
    const Book *book;
    TreeTerms terms;
    BookEntry played; // in the opponent's games, at the node in hand
    Shard shard;
    int shard_ply;
    TreeNode *nodes;
    int count, capacity;
    ParentLink *links;
    int link_count, link_capacity;
    int loaded; // the nodes before this one have been looked up in the book
    int searched;
    PositionMap latest; // the last node added of each position
    int first_stale[];  // by ply
};

bool tree_favours(const BookMove *move) {
    return move->mark == MARK_GOOD || move->mark == MARK_BRILLIANT ||
           ((move->repertoire != REPERTOIRE_NONE || move->games >= FAVOURED_GAMES) &&
            !rating_forbids(move));
}

static void mark_stale(Tree *tree, int index) {
    TreeNode *node = &tree->nodes[index];
    if (node->stale)
        return;
    node->stale = true;
    node->next_stale = tree->first_stale[node->ply];
    tree->first_stale[node->ply] = index;
}

// Sets `*index` to the node of this position and ply. Transpositions and mirror images share one.
static bool find_or_add(Tree *tree, const Position *position, int ply, int *index, Error *error) {
    BookKey key = book_key(position);
    Position image = symmetry_position(key.symmetry, position);
    int latest = position_map_get(&tree->latest, &image);
    for (*index = latest; *index != NO_NODE; *index = tree->nodes[*index].same_position) {
        const TreeNode *node = &tree->nodes[*index];
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): the map holds only nodes that exist
        if (node->ply == ply && memcmp(node->key.bytes, key.bytes, KEY_BYTES) == 0)
            return true;
    }
    if (tree->count == MAX_TREE_NODES)
        return error_set(error,
                         "the scored lines have more than %d positions and leaves; expand a part "
                         "of them, from a later position or with a lower ply limit",
                         MAX_TREE_NODES);
    if (!ARRAY_RESERVE(tree->nodes, tree->capacity, tree->count + 1, error) ||
        !position_map_set(&tree->latest, &image, tree->count, error))
        return false;
    tree->nodes[tree->count] = (TreeNode){
        .position = image, .key = key, .ply = ply, .same_position = latest, .first_link = NO_NODE};
    *index = tree->count++;
    mark_stale(tree, *index);
    return true;
}

static bool add_parent(Tree *tree, int child, int parent, Error *error) {
    if (!ARRAY_RESERVE(tree->links, tree->link_capacity, tree->link_count + 1, error))
        return false;
    tree->links[tree->link_count] = (ParentLink){parent, tree->nodes[child].first_link};
    tree->nodes[child].first_link = tree->link_count++;
    return true;
}

static bool is_opponents(const Tree *tree, const TreeNode *node) {
    return tree->terms.opponent && node->position.side != tree->terms.colour;
}

static bool read_played(Tree *tree, const Position *position, Error *error) {
    const Opponent *opponent = tree->terms.opponent;
    return !opponent ||
           move_tally_read(&opponent->moves[position->side], position, &tree->played, error);
}

static int best_search_score_of(const TreeNode *node) {
    int best = -SCORE_INFINITE;
    for (int i = 0; i < node->branch_count; i++)
        best = int_max(best, node->branches[i].search_score);
    return best;
}

static int cost_of_chance(double chance) {
    return (int)(-COST_PER_NAT * log(fmax(chance, 1e-30)));
}

// Prices the opponent's moves by how often it played them. What is left of the chance is shared out
// by a softmax of the search's scores.
static void price_replies(const Tree *tree, TreeNode *node) {
    double surprise = opponent_surprise(tree->terms.opponent, node->position.side), sum = 0;
    double best = best_search_score_of(node);
    for (int i = 0; i < node->branch_count; i++)
        sum += exp((node->branches[i].search_score - best) / UNLIKELY_LOSS);
    for (int i = 0; i < node->branch_count; i++) {
        TreeBranch *branch = &node->branches[i];
        double guess = exp((branch->search_score - best) / UNLIKELY_LOSS) / sum;
        branch->cost =
            cost_of_chance((branch->games + surprise * guess) / (node->games + surprise));
    }
}

// Gives a node the entry's scored moves, each with the node that it leads to.
static bool add_branches(Tree *tree, int index, const BookEntry *entry, bool changed,
                         Error *error) {
    if (!read_played(tree, &tree->nodes[index].position, error))
        return false;
    TreeBranch *branches = calloc((size_t)entry->count + 1, sizeof *branches);
    if (!branches)
        return error_out_of_memory(error);
    tree->nodes[index].branches = branches;
    tree->nodes[index].state = NODE_SEARCHED;
    tree->searched++;
    mark_stale(tree, index);
    int ply = tree->nodes[index].ply + 1;
    for (int i = 0; i < entry->count; i++) {
        const BookMove *move = &entry->moves[i];
        if (move->depth == 0)
            continue;
        TreeBranch *branch = &branches[tree->nodes[index].branch_count++];
        *branch = (TreeBranch){move->move,  move->depth,     move->search_score,
                               move->score, move->nodes,     tree_favours(move),
                               changed,     .child = NO_NODE};
        Position after = tree->nodes[index].position;
        const BookMove *played = entry_find(&tree->played, &move->move,
                                            tree->nodes[index].key.mirrors, after.rules.size);
        branch->games = played ? played->games : 0;
        tree->nodes[index].games += branch->games;
        if (!position_play(&after, &move->move, error))
            return false;
        if (ply < tree->terms.plies && !(find_or_add(tree, &after, ply, &branch->child, error) &&
                                         add_parent(tree, branch->child, index, error)))
            return false;
    }
    if (is_opponents(tree, &tree->nodes[index]))
        price_replies(tree, &tree->nodes[index]);
    return true;
}

// Whether the book has scored the position. Games added since may have brought moves that still
// need a score.
static bool is_searched(const Tree *tree, const TreeNode *node, const BookEntry *entry) {
    for (int i = 0; i < int_min(tree->played.count, MAX_PLAYED_MOVES); i++) {
        const BookMove *known = entry_find(entry, &tree->played.moves[i].move, node->key.mirrors,
                                           node->position.rules.size);
        if (!known || known->depth == 0)
            return false;
    }
    bool scored = false;
    for (int i = 0; i < entry->count; i++) {
        if (entry->moves[i].depth == 0 && tree_favours(&entry->moves[i]))
            return false;
        scored |= entry->moves[i].depth > 0;
    }
    return scored;
}

// Gives each new node the branches that the book has for it, breadth first.
static bool load_new_nodes(Tree *tree, Error *error) {
    BookEntry entry = {0};
    bool ok = true;
    for (; ok && tree->loaded < tree->count; tree->loaded++) {
        const TreeNode *node = &tree->nodes[tree->loaded];
        ok = (book_probe(tree->book, &node->position, &entry) || error_out_of_memory(error)) &&
             read_played(tree, &node->position, error) &&
             (!is_searched(tree, node, &entry) ||
              add_branches(tree, tree->loaded, &entry, false, error));
    }
    entry_destroy(&entry);
    return ok;
}

// The child's value as its parent sees it. Black moves twice running as the battle begins.
static int score_through(const TreeNode *parent, const TreeNode *child) {
    int score = child->position.side == parent->position.side ? child->value : -child->value;
    if (score_is_decided(score))
        score += score > 0 ? -1 : 1; // one ply further from the end
    return score;
}

// Expectimax: the mean score of the opponent's moves in its games. A new one is taken to be the
// best.
static int expected_value(const Tree *tree, const TreeNode *node, int best) {
    double surprise = opponent_surprise(tree->terms.opponent, node->position.side);
    double sum = surprise * best;
    for (int i = 0; i < node->branch_count; i++)
        sum += (double)node->branches[i].games * node->branches[i].score;
    // No win is forced while it rests on a guess.
    return (int)lround(
        fmax(-SCORE_EVAL_LIMIT, fmin(sum / (node->games + surprise), SCORE_EVAL_LIMIT)));
}

// Negamax: each branch takes the value of its child, if that has been searched.
static void back_up_node(const Tree *tree, TreeNode *node) {
    node->value = -SCORE_INFINITE;
    for (int i = 0; i < node->branch_count; i++) {
        TreeBranch *branch = &node->branches[i];
        if (branch->child != NO_NODE && tree->nodes[branch->child].branch_count > 0) {
            int score = score_through(node, &tree->nodes[branch->child]);
            branch->changed |= score != branch->score;
            branch->score = score;
        }
        node->value = int_max(node->value, branch->score);
    }
    if (is_opponents(tree, node) && node->games > 0 && !score_is_decided(node->value))
        node->value = expected_value(tree, node, node->value);
}

static bool is_in_shard(const Tree *tree, const TreeNode *node) {
    const Shard *shard = &tree->shard;
    return shard->count <= 1 || node->ply != tree->shard_ply ||
           (int)(bytes_checksum(0, node->key.bytes, KEY_BYTES) % (uint64_t)shard->count) ==
               shard->index;
}

// What the move gives away. The book's side knows the backed-up scores, and its opponent plays what
// looks best to a search.
static int conceded_by(const TreeNode *node, const TreeBranch *branch, Colour owner) {
    if (branch->favoured)
        return 0;
    if (node->position.side == owner)
        return node->value - branch->score;
    return SEARCH_SCORE_WEIGHT * (best_search_score_of(node) - branch->search_score);
}

// What the move adds to the cost of its line. A move that others have played against the opponent
// costs no more than it was unlikely, since the replies to it are known.
static int branch_cost(const Tree *tree, const TreeNode *node, const TreeBranch *branch,
                       Colour owner) {
    int ply_cost = branch->games > 0 ? 0 : tree->terms.ply_cost;
    if (is_opponents(tree, node))
        return branch->cost + ply_cost;
    int conceded = conceded_by(node, branch, owner);
    if (!tree->terms.opponent)
        return conceded + ply_cost;
    conceded = conceded * COST_PER_NAT / UNLIKELY_LOSS;
    return branch->games > 0
               ? int_min(conceded, cost_of_chance((double)branch->games / node->games))
               : conceded + ply_cost;
}

// Ties do not go by the order of the nodes, which a resumed run would not share.
static Way cheaper_way(const Tree *tree, Way a, Way b) {
    if (a.leaf == NO_NODE || b.leaf == NO_NODE)
        return a.leaf == NO_NODE ? b : a;
    if (a.cost != b.cost)
        return a.cost < b.cost ? a : b;
    const TreeNode *first = &tree->nodes[a.leaf], *second = &tree->nodes[b.leaf];
    int order = memcmp(first->key.bytes, second->key.bytes, KEY_BYTES);
    return (order ? order < 0 : first->ply < second->ply) ? a : b;
}

// For a book that plays `owner`.
static Way cheapest_way(const Tree *tree, int index, Colour owner) {
    const TreeNode *node = &tree->nodes[index];
    Way best = {NO_NODE, 0};
    if (tree->terms.colour == colour_other(owner) || !is_in_shard(tree, node))
        return best;
    if (node->state == NODE_LEAF)
        return (Way){index, 0};
    for (int i = 0; i < node->branch_count; i++) {
        const TreeBranch *branch = &node->branches[i];
        if (branch->child == NO_NODE)
            continue;
        Way way = tree->nodes[branch->child].cheapest[owner];
        way.cost += branch_cost(tree, node, branch, owner);
        best = cheaper_way(tree, best, way);
    }
    return best;
}

// Backs scores and ways up from the stale nodes. Both depend only on what lies below a node, so a
// search changes the lines that lead to it and no others.
static void back_up(Tree *tree) {
    for (int ply = tree->terms.plies - 1; ply >= 0; ply--) {
        for (int i = tree->first_stale[ply]; i != NO_NODE; i = tree->nodes[i].next_stale) {
            TreeNode *node = &tree->nodes[i];
            node->stale = false;
            back_up_node(tree, node);
            for (Colour owner = WHITE; owner <= BLACK; owner++)
                node->cheapest[owner] = cheapest_way(tree, i, owner);
            for (int link = node->first_link; link != NO_NODE; link = tree->links[link].next)
                mark_stale(tree, tree->links[link].parent);
        }
        tree->first_stale[ply] = NO_NODE;
    }
}

static bool refresh(Tree *tree, Error *error) {
    if (!load_new_nodes(tree, error))
        return false;
    back_up(tree);
    return true;
}

Tree *tree_create(const Book *book, const Position *root, const TreeTerms *terms, Error *error) {
    int plies = terms->plies;
    Tree *tree = calloc(1, sizeof *tree + (size_t)plies * sizeof(int));
    if (!tree) {
        error_out_of_memory(error);
        return NULL;
    }
    tree->book = book;
    tree->terms = *terms;
    for (int ply = 0; ply < plies; ply++)
        tree->first_stale[ply] = NO_NODE;
    int index;
    if (find_or_add(tree, root, 0, &index, error) && refresh(tree, error))
        return tree;
    tree_destroy(tree);
    return NULL;
}

void tree_destroy(Tree *tree) {
    if (!tree)
        return;
    for (int i = 0; i < tree->count; i++)
        free(tree->nodes[i].branches);
    free(tree->nodes);
    free(tree->links);
    entry_destroy(&tree->played);
    position_map_destroy(&tree->latest);
    free(tree);
}

void tree_keep_to_shard(Tree *tree, Shard shard, int ply) {
    tree->shard_ply = ply;
    tree->shard = shard;
    for (int i = 0; i < tree->count; i++)
        mark_stale(tree, i);
    back_up(tree);
}

int tree_claim(Tree *tree, Position *position) {
    const Way *ways = tree->nodes[0].cheapest;
    int leaf = cheaper_way(tree, ways[WHITE], ways[BLACK]).leaf;
    if (leaf != NO_NODE) {
        tree->nodes[leaf].state = NODE_CLAIMED;
        *position = tree->nodes[leaf].position;
        mark_stale(tree, leaf);
        back_up(tree);
    }
    return leaf;
}

bool tree_grow(Tree *tree, int leaf, const BookEntry *scored, Error *error) {
    return add_branches(tree, leaf, scored, true, error) && refresh(tree, error);
}

int tree_size(const Tree *tree) {
    return tree->searched;
}

bool tree_save(const Tree *tree, BookWriter *writer, Error *error) {
    for (const TreeNode *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        for (int i = 0; i < node->branch_count; i++) {
            const TreeBranch *branch = &node->branches[i];
            BookMove move = {.move = branch->move,
                             .depth = branch->depth,
                             .nodes = branch->nodes,
                             .search_score = branch->search_score,
                             .score = branch->score};
            if (branch->changed && !book_writer_annotate(writer, &node->position, &move, error))
                return false;
        }
    }
    return true;
}
