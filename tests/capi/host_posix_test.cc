// Forks and signals.
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "support.h"

namespace {

#ifndef ONGRAD_NO_THREAD_AFTER_FORK
TEST(Host, AForkedChildTrains) {
  check(ongrad_set_num_threads(3));
  const std::string expected = trained_bytes();
  const pid_t child = fork();
  if (child == 0) _exit(trained_bytes() == expected ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}
#endif

TEST(Host, ItsSignalHandlersAndMaskAreKept) {
  const auto handlers = [] {
    std::vector<std::pair<void*, bool>> all;
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    for (int signal = 1; signal < 32; ++signal) {
      struct sigaction action{};
      sigaction(signal, nullptr, &action);
      all.emplace_back(reinterpret_cast<void*>(action.sa_handler), sigismember(&blocked, signal) == 1);
    }
    return all;
  };
  const auto before = handlers();
  check(ongrad_set_num_threads(3));
  trained_bytes();
  EXPECT_EQ(handlers(), before);
}

}  // namespace
