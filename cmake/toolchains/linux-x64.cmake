# conda-forge's compiler, since its C and C++ libraries are built for an older glibc than any of Debian's.
set(CMAKE_C_COMPILER x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER x86_64-conda-linux-gnu-g++)
