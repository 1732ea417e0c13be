package dev.schemas.processor.internal.history;

import dev.schemas.ddl.Change;
import dev.schemas.ddl.Dialect;
import dev.schemas.ddl.Problem;
import dev.schemas.ddl.SchemaDiff;
import dev.schemas.document.SchemaDocument;
import dev.schemas.error.ValidationException;
import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.read.Declaration;
import dev.schemas.type.TableSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The checked-in history of each record: a folder of its name with {@code v1.json}, {@code v2.json} and so on, and for
 * each dialect the statements that lead to a version, such as {@code v2.h2.sql}. No version is ever rewritten.
 */
public final class Locks {
    private static final Pattern VERSION = Pattern.compile("v([1-9][0-9]{0,8})\\.json");

    private final String root;
    private final boolean acceptBreaking;

    public Locks(String root, boolean acceptBreaking) {
        this.root = root;
        this.acceptBreaking = acceptBreaking;
    }

    /** Compares a record with its newest version, and returns the files of the next one; none if it is the same. */
    public Map<Path, String> next(Declaration declaration, Collection<Dialect> dialects, Findings findings) {
        TableSchema table = declaration.model().table();
        Object place = root;
        try {
            Path folder = Path.of(root, declaration.model().name().canonicalName());
            int version = newestVersion(folder);
            Map<Path, String> files = new LinkedHashMap<>();
            if (version > 0) {
                Path newest = folder.resolve("v" + version + ".json");
                place = newest;
                SchemaDiff diff = SchemaDiff.between(SchemaDocument.read(Files.readString(newest)), table);
                if (diff.isEmpty() || !isAccepted(diff, declaration, newest, findings)) {
                    return Map.of();
                }
                for (Dialect dialect : dialects) {
                    Path file = folder.resolve("v" + (version + 1) + "." + dialect.name() + ".sql");
                    migration(dialect, diff, declaration, file, findings).ifPresent(script -> files.put(file, script));
                }
            }
            // The document comes last: until it is there, the next compilation writes the version again.
            files.put(folder.resolve("v" + (version + 1) + ".json"), SchemaDocument.write(table));
            return files;
        } catch (IOException | InvalidPathException | ValidationException e) {
            Object why = e instanceof ValidationException ? String.valueOf(e.getMessage()) : e;
            findings.add(Mistake.BAD_LOCK, declaration.type(), place, why);
            return Map.of();
        }
    }

    /** Writes files in order, each whole or not at all. */
    public static void write(Map<Path, String> files, Findings findings) {
        for (Map.Entry<Path, String> entry : files.entrySet()) {
            Path file = entry.getKey();
            try {
                Files.createDirectories(file.getParent());
                Path staged = Files.writeString(file.resolveSibling("." + file.getFileName()), entry.getValue());
                Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                findings.add(Mistake.BAD_LOCK, null, file, e);
                return;
            }
        }
    }

    private boolean isAccepted(SchemaDiff diff, Declaration declaration, Path newest, Findings findings) {
        List<Change> refused = acceptBreaking ? List.of() : diff.breaking();
        for (Change change : refused) {
            findings.add(
                    Mistake.BREAKING_CHANGE,
                    declaration.site(change.path()),
                    declaration.label(change.path()),
                    newest.getFileName(),
                    change.message());
        }
        return refused.isEmpty();
    }

    private static Optional<String> migration(
            Dialect dialect, SchemaDiff diff, Declaration declaration, Path file, Findings findings) {
        boolean named = !declaration.model().targets().isEmpty();
        try {
            if (!dialect.problems(diff.before()).isEmpty()) {
                // No table can exist there yet, so the CREATE script is all that is needed.
                return Optional.empty();
            }
            StringBuilder script = new StringBuilder();
            for (Problem problem : dialect.migrationProblems(diff)) {
                script.append("-- ")
                        .append(problem.toString().replaceAll("\\R", " "))
                        .append('\n');
                if (named) {
                    findings.add(
                            Mistake.MIGRATION_INCOMPLETE,
                            declaration.site(problem.path()),
                            file.getFileName(),
                            problem);
                }
            }
            script.append(Dialect.script(dialect.alter(diff)));
            return script.isEmpty() ? Optional.empty() : Optional.of(script.toString());
        } catch (ValidationException e) {
            if (named) {
                findings.add(
                        Mistake.MIGRATION_INCOMPLETE,
                        declaration.type(),
                        file.getFileName(),
                        String.valueOf(e.getMessage()));
            }
        } catch (RuntimeException | LinkageError e) {
            findings.add(Mistake.DIALECT_FAILED, declaration.type(), dialect.name(), e);
        }
        return Optional.empty();
    }

    private static int newestVersion(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return 0;
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> VERSION.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .mapToInt(name -> Integer.parseInt(name.group(1)))
                    .max()
                    .orElse(0);
        }
    }
}
