#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/errors.hpp"
#include "base/utf8.hpp"
#include "venue/csv_records.hpp"
#include "venue/plan.hpp"
#include "venue/text.hpp"

namespace usher {
namespace {

/// Titles and blank rows may take up the lines before it.
constexpr std::size_t last_header_line = 50;

enum class Column : std::uint8_t { section, row, seat, category, x, y, kind };

constexpr auto column_names =
    std::to_array<std::string_view>({"section", "row", "seat", "category", "x", "y", "kind"});

using Cells = std::span<const std::string>;

/// Quotes the start of a cell, without cutting a character in two.
std::string excerpt(std::string_view cell) {
  auto start = cell.substr(0, max_label_size);
  while (!is_utf8(start)) start.remove_suffix(1);
  return fmt::format("\"{}\"", start);
}

class Header {
 public:
  Header() = default;
  Header(Cells cells, char delimiter, std::size_t line) : delimiter_{delimiter}, line_{line} {
    for (const auto& cell : cells) names_.push_back(folded(cell));
    // With both `seat` and `number`, the plain name counts.
    for (const auto& [alias, name] : {std::pair{"sector", "section"}, std::pair{"number", "seat"}}) {
      if (std::ranges::count(names_, name) == 0) std::ranges::replace(names_, alias, name);
    }
    for (const auto name : column_names)
      positions_.push_back(std::ranges::find(names_, name) - names_.begin());
  }

  [[nodiscard]] char delimiter() const { return delimiter_; }
  [[nodiscard]] std::size_t width() const { return names_.size(); }

  [[nodiscard]] std::string_view cell(Cells cells, Column column) const {
    const auto position = positions_[std::to_underlying(column)];
    return position < std::min(width(), cells.size()) ? std::string_view{cells[position]} : "";
  }

  [[nodiscard]] std::vector<std::string_view> missing() const {
    std::vector<std::string_view> names;
    std::copy_if(column_names.begin(), column_names.begin() + 3, std::back_inserter(names),
                 [&](std::string_view name) { return std::ranges::count(names_, name) == 0; });
    return names;
  }

  [[nodiscard]] std::vector<std::string> unknown() const {
    std::vector<std::string> names;
    for (const auto& name : names_) {
      if (!name.empty() && std::ranges::count(column_names, name) == 0) names.push_back(excerpt(name));
    }
    return names;
  }

  void require_distinct_columns() const {
    for (const auto name : column_names) {
      if (std::ranges::count(names_, name) > 1)
        throw InvalidInput{"Line {}: the column {} occurs twice", line_, name};
    }
  }

  /// As at the top of each page of an export.
  [[nodiscard]] bool is_repeated_in(Cells cells) const {
    return folded(cell(cells, Column::row)) == "row" && Header{cells, delimiter_, line_}.missing().empty();
  }

 private:
  char delimiter_ = ',';
  std::size_t line_ = 0;
  std::vector<std::string> names_;
  /// Of each Column among the names, or past their end.
  std::vector<std::size_t> positions_;
};

Header read_as_header(std::string_view line, char delimiter, std::size_t number) {
  Lines only{line};
  Header header;
  try {
    read_records(only, delimiter, [&](Cells cells, std::size_t) { header = {cells, delimiter, number}; });
  } catch (const InvalidInput&) {
    // A title, or a line with another delimiter, need not be well-formed.
    return {};
  }
  return header;
}

/// Reads up to and including the first line that names the required columns, whatever parts them.
Header find_header(Lines& lines) {
  Header closest;
  while (!lines.at_end() && lines.number() < last_header_line) {
    const auto line = lines.next();
    for (const char delimiter : {',', ';', '\t'}) {
      auto header = read_as_header(line, delimiter, lines.number());
      if (header.missing().empty()) return header;
      if (header.missing().size() < closest.missing().size()) closest = std::move(header);
    }
  }
  const auto missing = closest.missing();
  throw InvalidInput{"The plan's header lacks the column{} {}", missing.size() > 1 ? "s" : "",
                     fmt::join(missing, ", ")};
}

float read_coordinate(std::string_view cell, std::string_view name, char delimiter) {
  std::string text{cell.substr(cell.starts_with('+') ? 1 : 0)};
  // Spreadsheets part cells with semicolons where the comma is the decimal mark.
  if (delimiter == ';') std::ranges::replace(text, ',', '.');
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) {
    throw InvalidInput{"{} is {}, but must be a number such as 1250.5", name, excerpt(cell)};
  }
  return checked_coordinate(number);
}

Point read_position(const Header& header, Cells cells) {
  const auto x = header.cell(cells, Column::x);
  const auto y = header.cell(cells, Column::y);
  if (x.empty() && y.empty()) return {};
  return {read_coordinate(x, "x", header.delimiter()), read_coordinate(y, "y", header.delimiter())};
}

SeatKind read_kind(std::string_view cell) {
  if (cell.empty()) return SeatKind::standard;
  constexpr auto names = names_of(SeatKind{});
  const auto* found = std::ranges::find(names, folded(cell));
  if (found == names.end()) {
    throw InvalidInput{"the kind is {}, but must be one of {}", excerpt(cell), fmt::join(names, ", ")};
  }
  return static_cast<SeatKind>(found - names.begin());
}

/// Refuses coordinates that are each readable, but not written alike.
class CoordinateHabits {
 public:
  void check(std::string_view x, std::string_view y) {
    (x.empty() ? some_absent_ : some_given_) = true;
    if (some_absent_ && some_given_) throw InvalidInput{"give x and y for every seat, or for none"};
    points_ = points_ || x.contains('.') || y.contains('.');
    commas_ = commas_ || x.contains(',') || y.contains(',');
    if (points_ && commas_)
      throw InvalidInput{"coordinates mix points and commas. Leave out thousands separators"};
  }

 private:
  bool some_absent_ = false;
  bool some_given_ = false;
  bool points_ = false;
  bool commas_ = false;
};

void add_seat(Plan& plan, const Header& header, Cells cells) {
  if (!std::ranges::all_of(cells.subspan(std::min(header.width(), cells.size())), &std::string::empty)) {
    throw InvalidInput{"there are {} cells, but the header has {}", cells.size(), header.width()};
  }
  plan.add({.section = header.cell(cells, Column::section),
            .row = header.cell(cells, Column::row),
            .label = header.cell(cells, Column::seat),
            .category = header.cell(cells, Column::category),
            .position = read_position(header, cells),
            .kind = read_kind(header.cell(cells, Column::kind))});
}

}  // namespace

Import import_csv(std::string_view text) {
  Lines lines{without_byte_order_mark(text)};
  const auto header = find_header(lines);
  header.require_distinct_columns();

  Plan plan;
  if (const auto unknown = header.unknown(); !unknown.empty()) {
    plan.warn(fmt::format("These columns were ignored: {}", fmt::join(unknown, ", ")));
  }
  CoordinateHabits habits;
  read_records(lines, header.delimiter(), [&](Cells cells, std::size_t line) {
    if (header.is_repeated_in(cells)) return;
    try {
      add_seat(plan, header, cells);
      habits.check(header.cell(cells, Column::x), header.cell(cells, Column::y));
    } catch (const InvalidInput& fault) {
      throw InvalidInput{"Line {}: {}", line, fault.what()};
    }
  });
  return std::move(plan).finish();
}

}  // namespace usher
