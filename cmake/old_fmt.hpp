// Goes before each source that is compiled by Clang with fmt 10 or 11.0. From release 20, Clang refuses the strings
// that those wrap in FMT_STRING in their own implementation. So that is included last, with a macro that leaves them
// plain.
#pragma once

#define FMT_FORMAT_INL_H_
#include <fmt/format.h>
#undef FMT_FORMAT_INL_H_

#undef FMT_STRING
#define FMT_STRING(text) text
#include <fmt/format-inl.h>
