#pragma once

#include "engine/algebra/expr.hpp"
#include "engine/regions/cell.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <span>
#include <unordered_map>
#include <utility>

namespace stepcheck::detail {

/// Tells the signs that an expression may take for large n. Logs and roots split only over proved signs.
class SignOracle {
public:
    [[nodiscard]] virtual PossibleSigns signs(Expr x) = 0;

protected:
    ~SignOracle() = default;
};

/// Counts the steps of one question, so that its answer is the same on every machine and nothing hangs.
class WorkBudget {
public:
    explicit WorkBudget(std::int64_t steps) : left_(steps) {}

    /// Throws Blocked once the budget is used up.
    void spend(std::int64_t steps) {
        left_ -= steps;
        if (left_ < 0)
            give_up();
    }
    [[nodiscard]] std::int64_t left() const { return std::max<std::int64_t>(left_, 0); }

private:
    std::int64_t left_;

    [[noreturn]] static void give_up();
};

/// Stores the normal forms of one run of the engine.
class Algebra {
public:
    Algebra(SignOracle& oracle, WorkBudget& budget);
    Algebra(const Algebra&) = delete;
    Algebra& operator=(const Algebra&) = delete;

    [[nodiscard]] Expr zero() const { return zero_; }
    [[nodiscard]] Expr one() const { return one_; }
    [[nodiscard]] Expr index() const { return index_; }
    [[nodiscard]] Expr pi() { return atom({.kind = AtomKind::pi}); }
    [[nodiscard]] Expr number(const Rational& value);
    [[nodiscard]] Expr atom(Atom description);
    [[nodiscard]] Expr atom(AtomKind kind, Expr argument) { return atom({.kind = kind, .argument = argument}); }

    /// A `constant` or an `opaque` symbol that equals no other.
    [[nodiscard]] Expr fresh(AtomKind kind) {
        return atom({.kind = kind, .name = std::to_string(atoms_.nodes.size())});
    }
    [[nodiscard]] Expr term(const Term& term);
    [[nodiscard]] Expr monomial(const Monomial* monomial) { return term({1, monomial}); }
    /// The terms may come in any order and repeat.
    [[nodiscard]] Expr sum(std::vector<Term> terms);
    /// The factors may come in any order, repeat, and have the exponent 0.
    [[nodiscard]] Expr product(std::vector<Factor> factors, Expr exponential, const Rational& coefficient = 1);
    [[nodiscard]] Expr factor(const Factor& factor) { return product({factor}, zero_); }
    [[nodiscard]] Term multiply(const Term& x, const Term& y);

    [[nodiscard]] PossibleSigns signs(Expr x) { return oracle_.signs(x); }
    [[nodiscard]] WorkBudget& budget() { return budget_; }
    /// Memory that lives as long as the normal forms.
    [[nodiscard]] std::pmr::memory_resource* arena() { return &arena_; }

private:
    /// Nodes that never move, in a hash table with open addressing that is at most half full.
    template <class Node>
    struct Store {
        using Slot = std::pair<std::size_t, const Node*>;

        explicit Store(std::pmr::memory_resource* arena) : nodes(arena), slots(64, arena) {}

        template <class Predicate>
        [[nodiscard]] const Node* find(std::size_t hash, Predicate matches) const {
            for (std::size_t place = hash;; ++place)
                if (const auto [own, node] = slots[place & (slots.size() - 1)];
                    node == nullptr || (own == hash && matches(*node)))
                    return node;
        }

        Node& add(std::size_t hash, Node&& node) {
            Node& added = nodes.emplace_back(std::move(node));
            enter(hash, added);
            return added;
        }

        void enter(std::size_t hash, const Node& node) {
            if (2 * ++count > slots.size())
                for (const Slot& slot : std::exchange(slots, {4 * slots.size(), Slot(), slots.get_allocator()}))
                    if (slot.second != nullptr)
                        free_slot(slot.first) = slot;
            free_slot(hash) = {hash, &node};
        }

        [[nodiscard]] Slot& free_slot(std::size_t place) {
            while (slots[place & (slots.size() - 1)].second != nullptr)
                ++place;
            return slots[place & (slots.size() - 1)];
        }

        std::pmr::deque<Node> nodes;
        std::pmr::vector<Slot> slots;
        std::size_t count = 0;
    };

    SignOracle& oracle_;
    WorkBudget& budget_;
    /// Enough for most runs. Taking it from the heap would make the allocator merge all its small blocks each time.
    std::array<std::byte, std::size_t{1} << 15U> first_block_;
    std::pmr::monotonic_buffer_resource arena_{first_block_.data(), first_block_.size()};
    Store<Atom> atoms_{&arena_};
    Store<Monomial> monomials_{&arena_};
    Store<Polynomial> polynomials_{&arena_};
    Expr zero_;
    const Monomial* unit_;
    Expr one_;
    Expr index_;

    [[nodiscard]] Expr store(std::span<const Term> terms);
    [[nodiscard]] const Monomial* store(std::span<const Factor> factors, Expr exponential);
    [[nodiscard]] Term normal_term(std::vector<Factor>& sorted_factors, Expr exponential, Rational coefficient);
};

[[nodiscard]] Expr terms_where(Expr x, const std::function<bool(const Term&)>& wanted);

} // namespace stepcheck::detail
