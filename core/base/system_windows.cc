#define WIN32_LEAN_AND_MEAN
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

#include <bit>
#include <string>

#include "base/system.h"

namespace ongrad::system {
namespace {

namespace fs = std::filesystem;

File open_file(const fs::path& path, int flags, const char* mode) {
  const int descriptor = _wopen(path.c_str(), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
  File file(descriptor >= 0 ? _fdopen(descriptor, mode) : nullptr, std::fclose);
  if (descriptor >= 0 && !file) _close(descriptor);
  return file;
}

/// The C runtime does not take the prefixes that Windows puts before a real path.
std::wstring without_prefix(const std::wstring& path) {
  if (path.starts_with(LR"(\\?\UNC\)")) return L'\\' + path.substr(7);
  return path.starts_with(LR"(\\?\)") ? path.substr(4) : path;
}

}  // namespace

File open_to_read(const fs::path& path, uint64_t offset) {
  File file = open_file(path, _O_RDONLY, "rb");
  if (file && _fseeki64(file.get(), static_cast<int64_t>(offset), SEEK_SET) != 0) file.reset();
  return file;
}

File create_file(const fs::path& path) { return open_file(path, _O_WRONLY | _O_CREAT | _O_EXCL, "wb"); }

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && _commit(_fileno(file)) == 0; }

bool may_write(const fs::path& path) { return _waccess(path.c_str(), W_OK) == 0; }

void copy_access(const fs::path&, std::FILE*) {}  // A new file takes the access list of its folder.

void flush_folder(const fs::path&) {}  // Windows has no such call: its file systems journal names.

// MinGW's std::filesystem sees neither links nor junctions.
fs::path real_path(const fs::path& path, std::error_code& error) {
  constexpr DWORD kLongestPath = 32768;
  std::wstring real(kLongestPath, L'\0');
  const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  const DWORD length = file != INVALID_HANDLE_VALUE ? GetFinalPathNameByHandleW(file, real.data(), kLongestPath, 0) : 0;
  error.assign(length == 0 ? static_cast<int>(GetLastError()) : 0, std::system_category());
  if (file != INVALID_HANDLE_VALUE) CloseHandle(file);
  return without_prefix(real.substr(0, length));
}

uint64_t file_size(const fs::path& path, std::error_code& error) {
  const fs::path real = real_path(path, error);
  return error ? 0 : fs::file_size(real, error);
}

bool is_link(const fs::path& path) {
  WIN32_FIND_DATAW found{};
  const HANDLE search = FindFirstFileW(path.c_str(), &found);
  if (search == INVALID_HANDLE_VALUE) return false;
  FindClose(search);
  return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(found.dwReserved0) != 0;
}

void discard(std::string_view bytes) {
  constexpr size_t kPage = 4096;
  void* first = const_cast<char*>(bytes.data());
  size_t size = bytes.size();
  if (std::align(kPage, kPage, first, size) == nullptr) return;
  VirtualAlloc(first, size / kPage * kPage, MEM_RESET, PAGE_READWRITE);
  VirtualUnlock(first, size / kPage * kPage);  // Takes the pages out of the working set.
}

int64_t available_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return static_cast<int64_t>(status.ullTotalPhys);
}

int available_cores() { return static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)); }

int usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  return allowed != 0 ? std::popcount(allowed) : available_cores();  // No mask spans several groups of processors.
}

char32_t with_case(char32_t letter, bool is_upper) {
  if (letter > 0xffff) return letter;
  const auto given = static_cast<wchar_t>(letter);
  wchar_t mapped = given;
  LCMapStringW(LOCALE_INVARIANT, is_upper ? LCMAP_UPPERCASE : LCMAP_LOWERCASE, &given, 1, &mapped, 1);
  return mapped;
}

void* find_function(const char* library, const char* name) {
  const HMODULE loaded = LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);  // not the working folder
  return loaded != nullptr ? reinterpret_cast<void*>(GetProcAddress(loaded, name)) : nullptr;
}

int64_t process_id() { return GetCurrentProcessId(); }

void stay_loaded() {
  HMODULE self = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(&stay_loaded), &self);
}

}  // namespace ongrad::system
