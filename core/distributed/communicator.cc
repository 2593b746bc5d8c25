#include "distributed/communicator.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <utility>

#include "base/checksum.h"
#include "base/error.h"

namespace ongrad {
namespace {

constexpr int64_t kMostRanks = 1 << 20;
/// Of one call to the engine, for all ranks together. MPI counts with an int.
constexpr int64_t kMostBytes = 1 << 28;
constexpr size_t kMostMessageBytes = 2000;

std::string_view name_of(Purpose purpose) {
  constexpr std::array<std::string_view, 8> kNames{
      "leaving",       "starting to train", "sharding a loader", "a training step",
      "an evaluation", "a checkpoint",      "a graph's update",  "a sum"};
  return static_cast<size_t>(purpose) < kNames.size() ? kNames[static_cast<size_t>(purpose)] : "something unknown";
}

Error error_in(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorCode::kOutOfMemory, "out of memory"};
  } catch (const std::exception& error) {
    return {ErrorCode::kInternal, text_of("internal error: ", error.what())};
  }
}

}  // namespace

Communicator::Communicator(int64_t rank, int64_t size, const Collectives& engine) : rank_(rank), engine_(engine) {
  require(size >= 1 && size <= kMostRanks, "the number of ranks is ", size, "; expected 1 to ", kMostRanks);
  require(rank >= 0 && rank < size, "the rank is ", rank, "; expected 0 to ", size - 1);
  require(engine.all_reduce != nullptr && engine.all_gather != nullptr && engine.broadcast != nullptr,
          "all_reduce, all_gather or broadcast is NULL");
  greetings_.resize(size);
}

Communicator::~Communicator() {
  if (engine_.release != nullptr) engine_.release(engine_.user);
}

void Communicator::check(const char* engine_error) {
  if (engine_error != nullptr) breakage_ = text_of("the ranks cannot communicate: ", engine_error);
  if (!breakage_.empty()) fail(ErrorCode::kCommunication, breakage_);
}

void Communicator::greet(const Greeting& own) {
  check(nullptr);
  check(engine_.all_gather(engine_.user, &own, greetings_.data(), sizeof own));
  const auto gone = std::ranges::find(greetings_, Purpose::kLeaving, &Greeting::purpose);
  if (gone != greetings_.end()) check(text_of("rank ", gone - greetings_.begin(), " has ended").c_str());
}

void Communicator::leave() noexcept {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock) std::ignore = failure_of([&] { greet({Purpose::kLeaving, 0, 0}); });
}

void Communicator::fail_now(const std::exception_ptr& failure) {
  const Meeting meeting(*this, Purpose::kStep, failure);
  std::rethrow_exception(failure);
}

void Communicator::fail_next(std::exception_ptr failure) {
  const std::lock_guard lock(mutex_);
  unshared_failure_ = std::move(failure);
}

Tensor Communicator::sum(const Tensor& own) {
  Tensor total;
  const std::exception_ptr failure = failure_of([&] {
    require(own.dtype() == DType::kFloat32 || own.dtype() == DType::kFloat64, "the tensor is ", own.dtype(),
            "; expected float32 or float64");
    total = own.clone();
  });
  Meeting(*this, Purpose::kSum, failure, {crc32(text_of(own.type())), "another dtype or shape"})
      .sum(total.data(), total.count(), total.dtype());
  return total;
}

Meeting::Meeting(Communicator& communicator, Purpose purpose, std::exception_ptr failure, Sameness sameness)
    : communicator_(communicator), lock_(communicator.mutex_) {
  using Greeting = Communicator::Greeting;
  if (!failure) failure = std::exchange(communicator.unshared_failure_, nullptr);
  communicator.greet({purpose, failure ? static_cast<int32_t>(error_in(failure).code()) : 0, sameness.fingerprint});
  const std::vector<Greeting>& all = communicator.greetings_;
  const auto first_that = [&](const auto& condition) { return std::ranges::find_if(all, condition) - all.begin(); };
  if (const int64_t rank = first_that([](Greeting x) { return x.error_code != 0; }); rank < std::ssize(all))
    share_failure(rank, failure ? error_in(failure).what() : "");
  if (const int64_t rank = first_that([&](Greeting x) { return x.purpose != all[0].purpose; });
      rank < std::ssize(all)) {
    fail(ErrorCode::kCommunication, "the ranks are out of step: rank 0 is at ", name_of(all[0].purpose), ", and rank ",
         rank, " at ", name_of(all[rank].purpose));
  }
  const int64_t rank = first_that([&](Greeting x) { return x.fingerprint != all[0].fingerprint; });
  if (rank < std::ssize(all))
    fail(ErrorCode::kInvalidArgument, "the ranks differ: next to rank 0, rank ", rank, " has ", sameness.difference);
}

void Meeting::share_failure(int64_t rank, const std::string& own) {
  // Only rank 0 can broadcast, but a sum to which the others add zeros does the same.
  std::array<float, kMostMessageBytes> letters{};
  if (rank == communicator_.rank_) {
    for (size_t i = 0; i < std::min(own.size(), letters.size()); ++i) letters[i] = static_cast<uint8_t>(own[i]);
  }
  sum(letters.data(), letters.size(), DType::kFloat32);
  std::string message;
  for (size_t i = 0; i < letters.size() && letters[i] > 0; ++i)
    message += static_cast<char>(static_cast<uint8_t>(letters[i]));
  fail(static_cast<ErrorCode>(communicator_.greetings_[rank].error_code), "rank ", rank, ": ", message);
}

void Meeting::sum(void* data, int64_t count, DType dtype) {
  const Collectives& engine = communicator_.engine_;
  const auto size = static_cast<int64_t>(size_of(dtype));
  for (int64_t first = 0; first < count; first += kMostBytes / size) {
    communicator_.check(engine.all_reduce(engine.user, static_cast<std::byte*>(data) + first * size,
                                          std::min(count - first, kMostBytes / size), static_cast<int32_t>(dtype)));
  }
}

void Meeting::take_from_first_rank(void* data, size_t size) {
  const Collectives& engine = communicator_.engine_;
  for (size_t first = 0; first < size; first += kMostBytes) {
    communicator_.check(engine.broadcast(engine.user, static_cast<std::byte*>(data) + first,
                                         std::min<size_t>(size - first, kMostBytes)));
  }
}

std::string Meeting::text_of_first_rank(std::string own) {
  uint64_t size = own.size();
  take_from_first_rank(&size, sizeof size);
  own.resize(size);
  take_from_first_rank(own.data(), size);
  return own;
}

Tensor Meeting::concatenate(const Tensor& rows) {
  const Collectives& engine = communicator_.engine_;
  const int64_t ranks = communicator_.size();
  std::vector<int64_t> counts(ranks);
  communicator_.check(engine.all_gather(engine.user, rows.shape().data(), counts.data(), sizeof(int64_t)));
  TensorType type = rows.type();
  type.shape[0] = 1;
  const auto row_bytes = static_cast<int64_t>(type.byte_size());
  type.shape[0] = 0;
  for (const int64_t count : counts) type.shape[0] += count;
  Tensor whole = Tensor::uninitialized(type);
  // Every rank gives as many bytes as the one with most.
  const int64_t most = std::ranges::max(counts) * row_bytes;
  const int64_t piece = std::min(most, kMostBytes / ranks);
  std::vector<std::byte> own(piece);
  std::vector<std::byte> all(piece * ranks);
  for (int64_t done = 0; done < most; done += piece) {
    const auto bytes_from = [&](int64_t rank) {
      return std::clamp<int64_t>(counts[rank] * row_bytes - done, 0, piece);
    };
    if (const int64_t size = bytes_from(communicator_.rank_); size > 0)
      std::memcpy(own.data(), rows.data() + done, size);
    communicator_.check(engine.all_gather(engine.user, own.data(), all.data(), piece));
    for (int64_t rank = 0, start = 0; rank < ranks; start += counts[rank++] * row_bytes) {
      if (bytes_from(rank) > 0) std::memcpy(whole.data() + start + done, all.data() + rank * piece, bytes_from(rank));
    }
  }
  return whole;
}

}  // namespace ongrad
