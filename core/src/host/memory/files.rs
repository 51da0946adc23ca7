//! The files and folders of a [`MemoryHost`], which give the errors that POSIX gives.
//!
//! There are no links. Locks keep other processes out, and there are none, so each is granted.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{MemoryHost, lock};
use crate::host::{Clock, FileMode, Metadata, OpenOptions};

pub(super) struct FileTree {
    /// By normalized path. In this order, what is under a folder directly follows that folder.
    entries: BTreeMap<PathBuf, Entry>,
    working_folder: PathBuf,
}

enum Entry {
    Folder {
        created: Duration,
    },
    /// Open files share the data, which so outlives a renaming or a removal.
    File(Arc<Mutex<FileData>>),
}

struct FileData {
    bytes: Vec<u8>,
    modified: Duration,
    permissions: u32,
}

impl Default for FileTree {
    fn default() -> Self {
        let (root, created) = (PathBuf::from("/"), MemoryHost::START_TIME);
        FileTree {
            entries: BTreeMap::from([(root.clone(), Entry::Folder { created })]),
            working_folder: root,
        }
    }
}

impl FileTree {
    pub(super) fn normalize(&self, path: &Path) -> PathBuf {
        let mut normal = PathBuf::new();
        for component in self.working_folder.join(path).components() {
            if component == Component::ParentDir {
                normal.pop();
            } else {
                normal.push(component);
            }
        }
        normal
    }

    pub(super) fn add(&mut self, path: &Path, bytes: Vec<u8>, now: Duration) -> io::Result<()> {
        let path = self.normalize(path);
        let folders: Vec<_> = path.ancestors().skip(1).collect();
        for folder in folders.into_iter().rev() {
            if !self.entries.contains_key(folder) {
                self.make_folder(folder, now)?;
            }
        }
        let permissions = OpenOptions::new(FileMode::Write).permissions;
        let data = self.file_or_new(&path, permissions, now)?;
        let mut data = lock(&data);
        (data.bytes, data.modified) = (bytes, now);
        Ok(())
    }

    pub(super) fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(lock(self.file(path)?).bytes.clone())
    }

    pub(super) fn open(
        &mut self,
        path: &Path,
        options: OpenOptions,
        clock: Arc<dyn Clock>,
    ) -> io::Result<OpenFile> {
        let (mode, now) = (options.mode, clock.wall_time());
        let data = match mode {
            FileMode::Read => Arc::clone(self.file(path)?),
            _ if self
                .metadata(path)
                .is_ok_and(|it| it.permissions & 0o222 == 0) =>
            {
                return Err(ErrorKind::PermissionDenied.into());
            }
            _ => self.file_or_new(path, options.permissions, now)?,
        };
        if mode == FileMode::Write {
            let mut data = lock(&data);
            (data.bytes, data.modified) = (Vec::new(), now);
        }
        Ok(OpenFile {
            data,
            mode,
            position: 0,
            clock,
        })
    }

    pub(super) fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let (is_folder, size, modified, permissions) = match self.entry(path)? {
            Entry::Folder { created } => (true, 0, *created, 0o777),
            Entry::File(data) => {
                let data = lock(data);
                (false, data.bytes.len(), data.modified, data.permissions)
            }
        };
        Ok(Metadata {
            is_folder,
            size: size as u64,
            modified,
            accessed: modified,
            changed: modified,
            permissions,
        })
    }

    pub(super) fn list(&self, path: &Path) -> io::Result<Vec<String>> {
        let folder = self.folder(path)?;
        let children = (self.subtree(&folder)).filter(|it| it.parent() == Some(&folder));
        let names = children.filter_map(|child| child.file_name());
        Ok(names.map(|name| name.display().to_string()).collect())
    }

    pub(super) fn enter(&mut self, path: &Path) -> io::Result<()> {
        self.working_folder = self.folder(path)?;
        Ok(())
    }

    pub(super) fn make_folder(&mut self, path: &Path, created: Duration) -> io::Result<()> {
        let path = self.locate(path)?;
        if self.entries.contains_key(&path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.entries.insert(path, Entry::Folder { created });
        Ok(())
    }

    pub(super) fn remove_file(&mut self, path: &Path) -> io::Result<()> {
        self.file(path)?;
        self.entries.remove(&self.normalize(path));
        Ok(())
    }

    pub(super) fn remove_folder(&mut self, path: &Path) -> io::Result<()> {
        let folder = self.folder(path)?;
        if self.subtree(&folder).count() > 1 {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        if folder.parent().is_none() {
            return Err(ErrorKind::ResourceBusy.into());
        }
        self.entries.remove(&folder);
        Ok(())
    }

    /// A file may replace a file, and a folder an empty folder.
    pub(super) fn rename(&mut self, old: &Path, new: &Path) -> io::Result<()> {
        let is_folder = self.metadata(old)?.is_folder;
        let (old, new) = (self.locate(old)?, self.locate(new)?);
        if new == old {
            return Ok(());
        }
        if new.starts_with(&old) {
            return Err(ErrorKind::InvalidInput.into());
        }
        match self.entries.contains_key(&new) {
            true if is_folder => self.remove_folder(&new)?,
            true => self.remove_file(&new)?,
            false => {}
        }
        let moved: Vec<_> = (self.entries)
            .extract_if(.., |path, _| path.starts_with(&old))
            .collect();
        let depth = old.components().count();
        for (path, entry) in moved {
            let renamed = new.components().chain(path.components().skip(depth));
            self.entries.insert(renamed.collect(), entry);
        }
        Ok(())
    }

    /// The normalized form of a path whose folder exists.
    fn locate(&self, path: &Path) -> io::Result<PathBuf> {
        if path.as_os_str().is_empty() {
            return Err(ErrorKind::NotFound.into());
        }
        let path = self.normalize(path);
        for folder in path.ancestors().skip(1) {
            if let Some(Entry::File(_)) = self.entries.get(folder) {
                return Err(ErrorKind::NotADirectory.into());
            }
        }
        match path.parent() {
            Some(folder) if !self.entries.contains_key(folder) => Err(ErrorKind::NotFound.into()),
            _ => Ok(path),
        }
    }

    fn entry(&self, path: &Path) -> io::Result<&Entry> {
        let entry = self.entries.get(&self.locate(path)?);
        Ok(entry.ok_or(ErrorKind::NotFound)?)
    }

    fn file(&self, path: &Path) -> io::Result<&Arc<Mutex<FileData>>> {
        match self.entry(path)? {
            Entry::File(data) => Ok(data),
            Entry::Folder { .. } => Err(ErrorKind::IsADirectory.into()),
        }
    }

    fn file_or_new(
        &mut self,
        path: &Path,
        permissions: u32,
        modified: Duration,
    ) -> io::Result<Arc<Mutex<FileData>>> {
        let empty = FileData {
            bytes: Vec::new(),
            modified,
            permissions,
        };
        let entry = self.entries.entry(self.locate(path)?);
        entry.or_insert_with(|| Entry::File(Arc::new(Mutex::new(empty))));
        self.file(path).cloned()
    }

    /// The normalized path of a folder that exists.
    fn folder(&self, path: &Path) -> io::Result<PathBuf> {
        match self.entry(path)? {
            Entry::Folder { .. } => Ok(self.normalize(path)),
            Entry::File(_) => Err(ErrorKind::NotADirectory.into()),
        }
    }

    /// The normalized `folder`, and everything under it.
    fn subtree<'t>(&'t self, folder: &'t Path) -> impl Iterator<Item = &'t PathBuf> {
        let onwards = self.entries.range(folder.to_owned()..);
        (onwards.map(|(path, _)| path)).take_while(move |path| path.starts_with(folder))
    }
}

pub(super) struct OpenFile {
    data: Arc<Mutex<FileData>>,
    mode: FileMode,
    position: u64,
    clock: Arc<dyn Clock>,
}

impl OpenFile {
    /// Runs `work` on a cursor at the file's position, and keeps the position that it leaves.
    fn with_cursor<T>(&mut self, work: impl FnOnce(&mut Cursor<&mut Vec<u8>>) -> T) -> T {
        let mut data = lock(&self.data);
        let mut cursor = Cursor::new(&mut data.bytes);
        cursor.set_position(self.position);
        let result = work(&mut cursor);
        self.position = cursor.position();
        result
    }
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.mode != FileMode::Read {
            return Err(ErrorKind::PermissionDenied.into());
        }
        self.with_cursor(|cursor| cursor.read(buffer))
    }
}

impl Write for OpenFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.mode == FileMode::Read {
            return Err(ErrorKind::PermissionDenied.into());
        }
        if self.mode == FileMode::Append {
            self.seek(SeekFrom::End(0))?;
        }
        lock(&self.data).modified = self.clock.wall_time();
        self.with_cursor(|cursor| {
            // A write far past the end must fail, where growing the vector would abort.
            let start = usize::try_from(cursor.position()).unwrap_or(usize::MAX);
            let (end, contents) = (start.saturating_add(bytes.len()), cursor.get_mut());
            contents.try_reserve(end.saturating_sub(contents.len()))?;
            cursor.write(bytes)
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for OpenFile {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(place))
    }
}
