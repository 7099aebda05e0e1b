#include "support/program.hpp"

#include <fmt/core.h>

#include <csignal>

#include "support/eventually.hpp"

namespace usher::testing {
namespace {

constexpr std::chrono::seconds patience{180};

Command with_search_path(Command command) {
  command.arguments[0] = std::filesystem::path{"/usr/bin"} / command.arguments[0];
  command.environment.emplace_back("PATH=/usr/bin:/bin");
  return command;
}

std::optional<std::string> rest_of_line(const std::string& text, std::string_view prefix) {
  const auto start = ('\n' + text).find(fmt::format("\n{}", prefix));
  const auto end = text.find('\n', start);
  if (end == std::string::npos) return std::nullopt;
  return text.substr(start + prefix.size(), end - start - prefix.size());
}

}  // namespace

Program::Program(std::vector<std::string> arguments, std::vector<std::string> environment,
                 std::optional<SystemUser> run_as)
    : process_{with_search_path({.arguments = std::move(arguments),
                                 .environment = std::move(environment),
                                 .run_as = run_as,
                                 .descriptors = {output_.number(), errors_.number()}})} {}

Program::~Program() { signal(SIGKILL); }

std::string Program::await_line(std::string_view prefix) {
  if (eventually([&] { return has_ended() || rest_of_line(output(), prefix); }, patience)) {
    if (const auto rest = rest_of_line(output(), prefix)) return *rest;
  }
  throw std::runtime_error{
      fmt::format("The program never printed \"{}\":\n{}{}", prefix, output(), errors())};
}

int Program::wait() {
  if (eventually([&] { return has_ended(); }, patience)) return process_.wait();
  throw std::runtime_error{fmt::format("The program does not end:\n{}{}", output(), errors())};
}

}  // namespace usher::testing
