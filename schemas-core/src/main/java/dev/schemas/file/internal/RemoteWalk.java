package dev.schemas.file.internal;

import dev.schemas.error.ValidationException;
import dev.schemas.file.Locations;
import dev.schemas.file.RemoteStorage;
import dev.schemas.file.RemoteStorage.Entry;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Walks a remote storage, asking it folder by folder or, if it lists all depths at once, from that listing. */
final class RemoteWalk extends Walk<Entry> {
    private static final int DEEPEST = 128;

    private final RemoteStorage storage;
    private final boolean listed;
    private final Map<String, Set<Entry>> byFolder = new HashMap<>();

    RemoteWalk(RemoteStorage storage, String base, @Nullable List<Entry> files) {
        this.storage = storage;
        this.listed = files != null;
        for (Entry file : files == null ? List.<Entry>of() : files) {
            Entry entry = file;
            while (entry.path().startsWith(base)) {
                String folder = entry.path().substring(0, entry.path().lastIndexOf('/'));
                if (!byFolder.computeIfAbsent(folder, absent -> new HashSet<>()).add(entry)) {
                    break;
                }
                entry = RemoteGlob.folder(folder);
            }
        }
    }

    @Override
    boolean isFolder(Entry entry) {
        return entry.folder();
    }

    @Override
    Optional<String> file(Entry entry) {
        return Optional.of(entry.path());
    }

    @Override
    String name(Entry entry) {
        return entry.name();
    }

    @Override
    Optional<Entry> child(Entry folder, String name) throws IOException {
        return listed
                ? entries(folder).stream()
                        .filter(entry -> entry.name().equals(name))
                        .max((one, other) -> Boolean.compare(one.folder(), other.folder()))
                : storage.find(folder.path() + "/" + name);
    }

    @Override
    List<Entry> children(Entry folder, String pattern) throws IOException {
        Pattern names = regex(pattern);
        return entries(folder).stream()
                .filter(entry -> names.matcher(entry.name()).matches())
                .toList();
    }

    /** A server does not tell where its links lead. */
    @Override
    void requireNoLoop(Entry folder, Entry child) {
        if (!listed && child.path().chars().filter(c -> c == '/').count() > DEEPEST) {
            throw new ValidationException(Locations.withoutSecrets(child.path()) + ": the folders are more than "
                    + DEEPEST + " deep, perhaps through a link to a folder above; name the files with a glob");
        }
    }

    private Collection<Entry> entries(Entry folder) throws IOException {
        return listed ? byFolder.getOrDefault(folder.path(), Set.of()) : storage.children(folder.path() + "/");
    }

    /** The JDK matches globs only against a {@code Path}, which cannot hold every remote name. */
    private static Pattern regex(String glob) {
        StringBuilder regex = new StringBuilder();
        boolean inSet = false;
        for (int i = 0; i < glob.length(); i = glob.offsetByCodePoints(i, 1)) {
            int c = glob.codePointAt(i);
            if (inSet && c == '!' && regex.charAt(regex.length() - 1) == '[') {
                regex.append('^');
            } else if (inSet ? c == ']' || c == '-' : c == '[') {
                regex.appendCodePoint(c);
                inSet = c != ']';
            } else if (!inSet && (c == '*' || c == '?')) {
                regex.append(c == '*' ? ".*" : ".");
            } else if (!inSet && c == '{') {
                throw new PatternSyntaxException("Missing '}'", glob, i);
            } else {
                i += !inSet && c == '\\' && i + 1 < glob.length() ? 1 : 0;
                regex.append("\\x{")
                        .append(Integer.toHexString(glob.codePointAt(i)))
                        .append('}');
            }
        }
        return Pattern.compile(regex.toString(), Pattern.DOTALL);
    }
}
