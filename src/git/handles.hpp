// Owns libgit2's objects and turns its error codes into exceptions. For this layer only.
#pragma once

#include <git2.h>

#include <string>
#include <utility>

#include "support/error.hpp"
#include "support/files.hpp"

namespace joulegate::git {

// libgit2 is ready for use while one of these lives.
struct Library {
  Library() { git_libgit2_init(); }
  ~Library() { git_libgit2_shutdown(); }
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
};

template <typename Object, void (*release)(Object*)>
class Handle {
 public:
  Handle() = default;
  Handle(Handle&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Handle& operator=(Handle&&) = delete;
  ~Handle() { release(object_); }

  Object** out() { return &object_; }
  Object* operator->() const { return object_; }
  operator Object*() const { return object_; }

 private:
  Object* object_ = nullptr;
};

using BlobHandle = Handle<git_blob, git_blob_free>;
using CommitHandle = Handle<git_commit, git_commit_free>;
using ConfigHandle = Handle<git_config, git_config_free>;
using DiffHandle = Handle<git_diff, git_diff_free>;
using EntryHandle = Handle<git_tree_entry, git_tree_entry_free>;
using IndexHandle = Handle<git_index, git_index_free>;
using ObjectHandle = Handle<git_object, git_object_free>;
using PatchHandle = Handle<git_patch, git_patch_free>;
using RepositoryHandle = Handle<git_repository, git_repository_free>;
using TreeHandle = Handle<git_tree, git_tree_free>;

inline std::string last_error() {
  const git_error* error = git_error_last();
  return error != nullptr && error->message != nullptr ? error->message : "unknown error";
}

inline void check(int code, const std::string& action) {
  if (code >= 0) return;
  throw JobError(
      "cannot " + action + ": " + last_error() +
      ". Use a full clone (no partial clone, no sparse or split index), and check it with `git fsck`.");
}

// Takes the content out of a buffer that libgit2 has filled.
inline std::string consume(git_buf& buffer) {
  std::string content = buffer.size > 0 ? std::string(buffer.ptr, buffer.size) : std::string();
  git_buf_dispose(&buffer);
  return content;
}

inline std::string content_of(const git_blob* blob) {
  return {static_cast<const char*>(git_blob_rawcontent(blob)),
          static_cast<std::size_t>(git_blob_rawsize(blob))};
}

inline std::string to_text(const git_oid& id) { return git_oid_tostr_s(&id); }

inline git_oid to_id(const std::string& text) {
  git_oid id;
  check(git_oid_fromstr(&id, text.c_str()), "read the id " + text);
  return id;
}

inline TreeHandle tree_of(git_repository* repository, const git_oid& commit_id) {
  CommitHandle commit;
  check(git_commit_lookup(commit.out(), repository, &commit_id), "read the commit " + to_text(commit_id));
  TreeHandle tree;
  check(git_commit_tree(tree.out(), commit), "read the files of the commit " + to_text(commit_id));
  return tree;
}

}  // namespace joulegate::git
