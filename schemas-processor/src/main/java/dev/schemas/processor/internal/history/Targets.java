package dev.schemas.processor.internal.history;

import dev.schemas.ddl.Dialect;
import dev.schemas.ddl.Problem;
import dev.schemas.error.Messages;
import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.read.Declaration;
import dev.schemas.type.TableSchema;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Finds the dialects that a record gets SQL for, and what its named targets cannot hold. */
public final class Targets {
    private final List<Dialect> dialects;

    public Targets(List<Dialect> dialects) {
        this.dialects = dialects;
    }

    /** Returns the script of each named target or, if none is named, of each dialect that can hold the record. */
    public Map<Dialect, String> scripts(Declaration declaration, Findings findings) {
        boolean named = !declaration.model().targets().isEmpty();
        TableSchema table = declaration.model().table();
        Map<Dialect, String> scripts = new LinkedHashMap<>();
        for (Dialect dialect : named ? named(declaration, findings) : dialects) {
            try {
                List<Problem> problems = dialect.problems(table);
                if (problems.isEmpty()) {
                    scripts.put(dialect, dialect.script(table));
                } else if (named) {
                    problems.forEach(problem -> findings.add(
                            Mistake.TARGET_CANNOT_HOLD,
                            declaration.site(problem.path()),
                            dialect.name(),
                            declaration.label(problem.path()),
                            problem.what(),
                            problem.remedy()));
                }
            } catch (RuntimeException | LinkageError e) {
                findings.add(Mistake.DIALECT_FAILED, declaration.type(), dialect.name(), e);
            }
        }
        return scripts;
    }

    private Set<Dialect> named(Declaration declaration, Findings findings) {
        List<String> names = dialects.stream().map(Dialect::name).toList();
        Set<Dialect> found = new LinkedHashSet<>();
        for (String target : declaration.model().targets()) {
            int index = names.indexOf(target.toLowerCase(Locale.ROOT));
            if (index >= 0) {
                found.add(dialects.get(index));
            } else {
                findings.add(
                        Mistake.UNKNOWN_TARGET,
                        declaration.type(),
                        Messages.quote(target),
                        Messages.suggestion(target, names),
                        Messages.list(names));
            }
        }
        return found;
    }
}
