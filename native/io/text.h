#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace incumbent {

inline bool isBlank(char c) { return c == ' ' || c == '\t'; }
inline bool isControl(char c) { return static_cast<unsigned char>(c) < ' '; }

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

/// `==` without the call of memcmp, which costs more than comparing a name does. Names differ at the end.
inline bool isSame(std::string_view a, std::string_view b) {
  return a.size() == b.size() && std::equal(a.rbegin(), a.rend(), b.rbegin());
}

/// Whether `word` is the upper-case `keyword`, in any letter case.
inline bool isKeyword(std::string_view word, std::string_view keyword) {
  return word.size() == keyword.size() && std::ranges::equal(word, keyword, {}, [](char c) {
           return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
         });
}

/// A piece of the input for a message: in quotes, and cut short if it is long.
inline std::string quote(std::string_view text) {
  constexpr size_t kLongest = 80;
  const std::string_view shown = text.substr(0, kLongest);
  std::string result(1, '"');
  result.append(shown).append(text.size() > kLongest ? "...\"" : "\"");
  // Pasted from a web page, it looks like a separator and is not one.
  if (shown.find("\xC2\xA0") != shown.npos) result += " (with a no-break space)";
  return result;
}

}  // namespace incumbent
