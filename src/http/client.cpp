#include "http/client.hpp"

#include <curl/curl.h>

#include <array>
#include <memory>

#include "base/errors.hpp"

namespace usher::http {
namespace {

using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

std::size_t append_to(char* bytes, std::size_t /*one*/, std::size_t size, void* body) {
  static_cast<std::string*>(body)->append(bytes, size);
  return size;
}

HeaderList list_headers(const Call& call) {
  check_headers(call);
  curl_slist* list = nullptr;
  for (const auto& [name, value] : call.headers) {
    list = curl_slist_append(list, fmt::format("{}: {}", name, value).c_str());
  }
  return {list, curl_slist_free_all};
}

}  // namespace

void check_headers(const Call& call) {
  for (const auto& [name, value] : call.headers) {
    if (value.contains('\r') || value.contains('\n')) {
      throw InvalidInput{"The value for the {} header has a line break", name};
    }
  }
}

Reply fetch(std::string_view base_url, const Call& call) {
  if (base_url.ends_with('/')) base_url.remove_suffix(1);
  const auto url = fmt::format("{}{}", base_url, call.target);
  const auto headers = list_headers(call);
  std::array<char, CURL_ERROR_SIZE> cause{};
  Reply reply;

  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl{curl_easy_init(), curl_easy_cleanup};
  const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(curl.get(), option, value); };
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROTOCOLS_STR, "http,https");
  set(CURLOPT_PROXY, "");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, 10L);
  set(CURLOPT_TIMEOUT, 120L);
  set(CURLOPT_ERRORBUFFER, cause.data());
  set(CURLOPT_CUSTOMREQUEST, call.method.c_str());
  set(CURLOPT_NOBODY, call.method == "HEAD" ? 1L : 0L);
  set(CURLOPT_HTTPHEADER, headers.get());
  set(CURLOPT_WRITEFUNCTION, &append_to);
  set(CURLOPT_WRITEDATA, &reply.body);
  if (!call.body.empty()) {
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(call.body.size()));
    set(CURLOPT_POSTFIELDS, call.body.data());
  }
  if (const auto code = curl_easy_perform(curl.get()); code != CURLE_OK) {
    throw std::runtime_error{
        fmt::format("No reply from {}: {}", url, cause[0] != '\0' ? cause.data() : curl_easy_strerror(code))};
  }

  long status = 0;
  curl_off_t retry_after = 0;
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
  curl_easy_getinfo(curl.get(), CURLINFO_RETRY_AFTER, &retry_after);
  reply.status = static_cast<int>(status);
  reply.retry_after = std::chrono::seconds{retry_after};
  return reply;
}

}  // namespace usher::http
