#pragma once

#include <cstddef>
#include <cstdint>

namespace stepcheck::limits {

// Input past these is refused with a message. docs/command-line.md lists them.
inline constexpr std::size_t formula_bytes = std::size_t{64} * 1024;
inline constexpr int nesting = 200;
inline constexpr int number_digits = 10'000;   ///< Written out without an exponent.
inline constexpr int tree_depth = 4 * nesting; ///< Of a formula with other sequences written out in it.
inline constexpr std::size_t sequences = 64;
inline constexpr std::size_t parameters = 32;
inline constexpr std::size_t recurrence_order = 8;
inline constexpr std::size_t quantifiers = 4;            ///< Of one condition.
inline constexpr std::size_t program_items = 200;        ///< In a list or a loop of a schedule in code.
inline constexpr std::int64_t program_statements = 5000; ///< That are run to read one.
inline constexpr std::int64_t sum_digits = 10000;
inline constexpr std::size_t request_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t request_nesting = 32;
inline constexpr std::int64_t batch_jobs = 256;
inline constexpr std::size_t theory_file_bytes = std::size_t{1} << 20U;
inline constexpr std::ptrdiff_t theory_dots = 4000; ///< In one file, beyond the first 16 of each line.
inline constexpr int prose_nesting = 1000;
inline constexpr int narrowest_text = 40;
inline constexpr int widest_text = 1000;
inline constexpr std::int64_t dimension = 1000;
inline constexpr std::int64_t simulation_steps = 1'000'000'000'000;
inline constexpr std::int64_t runs = 1'000'000;
inline constexpr std::int64_t coordinates = 20'000'000; ///< Runs times dimension, which sets the memory.
inline constexpr std::int64_t threads = 1024;
inline constexpr std::int64_t grid_side = 100;
inline constexpr std::int64_t range_end_bits = 200;

// The rest are budgets. They count work and not time, so an answer is the same on every machine. Past one, a method
// gives up and the next is tried, or the answer is `unknown`. They may change in any release.

// Exact arithmetic.
inline constexpr std::int64_t exact_factors = 5000;
inline constexpr std::int64_t logarithm_bits = 1 << 14;
inline constexpr std::size_t polynomial_degree = 12;
inline constexpr std::int64_t coefficient_bits = 2048;
inline constexpr std::int64_t constant_operations = 60;
inline constexpr std::int64_t constant_bits = 4096;
inline constexpr long printing_precision = 1L << 15;

// Sums, products and recurrences as terms.
inline constexpr std::int64_t exact_steps = 64;
inline constexpr std::int64_t evaluated_nodes = 12'000'000; ///< For one value.
inline constexpr long recurrence_precision = 8192;
inline constexpr long endless_precision = 256; ///< For the sign of an infinite sum.
inline constexpr int summed_terms = 8;         ///< Of an expansion.
inline constexpr int guesses_at_a_sum = 8;
inline constexpr std::int64_t spelled_terms = 12; ///< A sum of fewer is written out.
inline constexpr std::size_t separated_terms = 32;
inline constexpr std::size_t cells_throughout = 64;
inline constexpr int orbit_steps = 16384;
inline constexpr int orbit_boxes = 64;
inline constexpr int orbit_derivatives = 6;

// Regions.
inline constexpr long face_precision = 8192;
inline constexpr int example_attempts = 1000;
inline constexpr std::size_t cells_merged_at_once = 48;

// Normal forms.
inline constexpr std::int64_t power_bits = 1 << 16; ///< Larger powers of integers stay symbolic.
inline constexpr std::int64_t trial_divisor = 1000;
inline constexpr std::int64_t bits_to_factor = 4096;
inline constexpr std::int64_t expanded_power = 4; ///< Of a constant sum. Factoring recovers it for a sign.
inline constexpr int factored_degree = 16;
inline constexpr std::size_t factored_terms = 200;
inline constexpr std::size_t zero_test_products = 4000;
inline constexpr std::int64_t zero_test_power = 64;
inline constexpr std::size_t squared_terms = 12;
inline constexpr std::size_t compared_brackets = 8;
inline constexpr std::int64_t gamma_shift_of_sequence = 16; ///< A longer shift costs more than it reveals.
inline constexpr std::int64_t gamma_shift_of_number = 200;
inline constexpr std::size_t distributed_terms = 32;
inline constexpr int steps_past_poles = 64;
inline constexpr int zeta_terms = 12; ///< Of ζ at a large argument, before the bound on the rest.
inline constexpr int binomial_factors = 32;
inline constexpr long floor_precision = 16384;
inline constexpr int floor_steps = 8;

// Expansions and waves.
inline constexpr long sign_precision = 16384;
inline constexpr int repeated_product = 64;
inline constexpr std::size_t paired_terms = 12;
inline constexpr int nested_leads = 900;
inline constexpr int wave_power = 16;
inline constexpr int phase_terms = 8;
inline constexpr int phase_degree = 32;
inline constexpr int torus_boxes = 1500;
inline constexpr std::size_t cuts_per_coordinate = 24;
inline constexpr std::size_t grid_cuts = 10;

// The search for a proof. A unit of work is roughly an operation on one term, and a run may take about a second.
inline constexpr std::int64_t work_per_run = 5'000'000;
inline constexpr std::int64_t work_per_question = 20'000'000;
inline constexpr std::size_t cells = 10'000;
inline constexpr std::int64_t few_classes = 24;          ///< Cheaper to enumerate than to reason about.
inline constexpr std::int64_t many_classes = 4096;       ///< Beyond this, only samples are tried.
inline constexpr std::size_t marked_residues = 8;        ///< The numbers of a formula that suggest such samples.
inline constexpr std::int64_t averaged_period = 250'000; ///< The longest whose mean is taken term by term.
inline constexpr std::int64_t worked_classes = 3;        ///< Up to here the working treats each class.
inline constexpr std::int64_t period = std::int64_t{1} << 50;
inline constexpr int nested_periods = 4; ///< A floor in a floor shows its period only on a class.
inline constexpr int peeled_terms = 24;
inline constexpr std::size_t staircases = 2;
inline constexpr std::size_t equivalents = 6;
inline constexpr std::size_t parted_cells = 4;      ///< More would only multiply the engine's cases.
inline constexpr std::size_t example_families = 40; ///< Choices of them, for each rule on signs.
inline constexpr int boxes_for_largest_step = 4000;
inline constexpr std::size_t exponents_tried = 6;
inline constexpr std::size_t repairs_per_sequence = 2;

// Early terms.
inline constexpr std::int64_t work_per_index_search = 20'000;
inline constexpr int crawls = 32; ///< Unsettled blocks of the least width.
inline constexpr int undefined_runs = 12;
inline constexpr std::int64_t searched_index_bits = 400; ///< No block starts past 2^this.
inline constexpr std::size_t branches = 16;
inline constexpr std::int64_t work_on_endless_blocks = 500'000;
inline constexpr std::size_t provisos = 256;
inline constexpr std::int64_t range_bits = 4096; ///< Longer ends are rounded outwards.
inline constexpr long range_exponent = 2048;
inline constexpr std::int64_t range_power = 1024;

// Sums, and the second opinion.
inline constexpr std::int64_t exact_index_bits = 100;       ///< An index of up to about 30 digits is found exactly.
inline constexpr std::int64_t rough_index_bits = 1'000'000; ///< Of a longer one, the order of magnitude is found.
inline constexpr std::int64_t model_power = 32;
inline constexpr std::size_t summed_degree = 6;
inline constexpr int integral_attempts = 5;
inline constexpr int integral_steps = 80;
inline constexpr int summation_rounds = 40;
inline constexpr int summation_attempts = 4;
inline constexpr std::int64_t summed_period = 5000;
inline constexpr std::int64_t summed_steps = 20000;
inline constexpr std::int64_t closed_form_terms = 200;
inline constexpr std::int64_t closed_form_bits = 128;
inline constexpr std::size_t sampled_nodes = 2000;

/// `require` passes no sequence whose terms it could check for fewer steps.
inline constexpr std::int64_t required_steps = 1000;

} // namespace stepcheck::limits
