// A disk that fails on cue and remembers only what was synced. Linux loads it in front of libc, by LD_PRELOAD.
//
//   DISK_ROOT   the folder that it watches; calls about any other path pass untouched
//   DISK_SAFE   where it keeps, by inode, each file's bytes and each folder's names as of their last sync
//   DISK_FROM, DISK_TO   the first and last step that fail. A step is a call that changes or syncs something.
//
// It counts from 1 for each new DISK_ROOT, and lists the steps in DISK_SAFE/steps.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static int watched(const char *path) {
  const char *root = getenv("DISK_ROOT");
  return root && strncmp(path, root, strlen(root)) == 0;
}

static const char *path_of(int fd) {
  static __thread char path[PATH_MAX];
  char link[32];
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  ssize_t length = getenv("DISK_ROOT") ? readlink(link, path, sizeof path - 1) : 0;
  path[length > 0 ? length : 0] = 0;
  return path;
}

static FILE *open_safe(const char *name, const char *mode) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", getenv("DISK_SAFE"), name);
  return fopen(path, mode);
}

static int fails(const char *call, const char *path, int error) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static char root[PATH_MAX];
  static long steps;
  if (!watched(path)) return 0;
  pthread_mutex_lock(&lock);
  if (strcmp(root, getenv("DISK_ROOT")) != 0) steps = 0;
  strcpy(root, getenv("DISK_ROOT"));
  long step = ++steps;
  FILE *list = open_safe("steps", "a");
  fprintf(list, "%s %s\n", call, path + strlen(root));
  fclose(list);
  pthread_mutex_unlock(&lock);
  if (step < atol(getenv("DISK_FROM")) || step > atol(getenv("DISK_TO"))) return 0;
  errno = error;
  return 1;
}

static void remember(int fd, const char *path) {
  struct stat status;
  char name[32], bytes[65536];
  fstat(fd, &status);
  snprintf(name, sizeof name, "%lu", (unsigned long)status.st_ino);
  FILE *safe = open_safe(name, "w");
  if (S_ISDIR(status.st_mode)) {
    DIR *folder = opendir(path);
    for (struct dirent *one; (one = readdir(folder));) {
      if (one->d_name[0] == '.' || fstatat(fd, one->d_name, &status, 0) != 0) continue;
      fprintf(safe, "%lu %d %s\n", (unsigned long)status.st_ino, S_ISDIR(status.st_mode), one->d_name);
    }
    closedir(folder);
  } else {
    // Closing a second descriptor would end SQLite's locks on the file, so its own is used if that can read.
    int from = (fcntl(fd, F_GETFL) & O_ACCMODE) == O_WRONLY ? open(path, O_RDONLY) : fd;
    ssize_t count;
    for (off_t at = 0; (count = pread(from, bytes, sizeof bytes, at)) > 0; at += count) fwrite(bytes, 1, count, safe);
    if (from != fd) close(from);
  }
  fclose(safe);
}

// Holds on to what is about to be deleted, so that no new file is given its inode.
static int deleting(const char *call, const char *path) {
  if (fails(call, path, EIO)) return 0;
  if (watched(path)) open(path, O_PATH);
  return 1;
}

int fsync(int fd) {
  const char *path = path_of(fd);
  if (!watched(path)) return REAL(fsync)(fd);
  if (fails("sync", path, EIO)) return -1;
  remember(fd, path);
  return 0;
}

int fdatasync(int fd) { return fsync(fd); }

ssize_t write(int fd, const void *bytes, size_t count) {
  return fails("write", path_of(fd), ENOSPC) ? -1 : REAL(write)(fd, bytes, count);
}

ssize_t pwrite64(int fd, const void *bytes, size_t count, off64_t at) {
  return fails("write", path_of(fd), ENOSPC) ? -1 : REAL(pwrite64)(fd, bytes, count, at);
}

ssize_t pwrite(int fd, const void *bytes, size_t count, off_t at) { return pwrite64(fd, bytes, count, at); }

int ftruncate64(int fd, off64_t size) { return fails("truncate", path_of(fd), EIO) ? -1 : REAL(ftruncate64)(fd, size); }

int ftruncate(int fd, off_t size) { return ftruncate64(fd, size); }

int mkdir(const char *path, mode_t mode) { return fails("mkdir", path, ENOSPC) ? -1 : REAL(mkdir)(path, mode); }

int rename(const char *from, const char *to) { return deleting("rename", to) ? REAL(rename)(from, to) : -1; }

int unlink(const char *path) { return deleting("unlink", path) ? REAL(unlink)(path) : -1; }

int rmdir(const char *path) { return deleting("rmdir", path) ? REAL(rmdir)(path) : -1; }
