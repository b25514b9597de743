#include "os/failure.h"

#include <errno.h>
#include <uv.h>

// Only on Windows does libuv have numbers of its own.
static int errno_of(int failure) {
#ifdef _WIN32
    static const int SAME[][2] = {
        {UV_EACCES, EACCES}, {UV_EBUSY, EBUSY},   {UV_EEXIST, EEXIST},
        {UV_EINVAL, EINVAL}, {UV_EISDIR, EISDIR}, {UV_EMFILE, EMFILE},
        {UV_ENOENT, ENOENT}, {UV_ENOMEM, ENOMEM}, {UV_ENAMETOOLONG, ENAMETOOLONG},
        {UV_ENOSPC, ENOSPC}, {UV_EPERM, EPERM},   {UV_ENOTDIR, ENOTDIR},
        {UV_EROFS, EROFS},
    };
    for (size_t i = 0; i < sizeof SAME / sizeof *SAME; i++)
        if (SAME[i][0] == failure)
            return SAME[i][1];
    return EIO;
#else
    return -failure;
#endif
}

bool failure_check(long long result) {
    if (result < 0)
        errno = errno_of((int)result);
    return result >= 0;
}
