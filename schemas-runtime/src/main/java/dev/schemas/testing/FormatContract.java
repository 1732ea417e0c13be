package dev.schemas.testing;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatProvider;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What every {@link FileFormat} does, as checks for any test framework: what it writes reads back the same, what it
 * cannot hold is refused, fields are matched by name, and damage gives an error that names the file. The format must be
 * registered with a {@link FormatProvider}.
 */
public final class FormatContract {
    private final Subject subject;
    private final List<String> leftOut;

    private FormatContract(Subject subject, List<String> leftOut) {
        this.subject = subject;
        this.leftOut = leftOut;
    }

    /** Returns the contract of the format that an extension such as {@code csv} stands for. */
    public static FormatContract of(String extension) {
        return new FormatContract(new Subject(extension, type -> false, (type, value) -> false, 25), List.of());
    }

    /**
     * Names types that the format cannot hold at any depth, and which {@link FileFormat#checkWritable} must refuse. Every
     * other flat type must be held. A nested type may be refused without being named here.
     */
    public FormatContract refusingTypes(Predicate<Type> types) {
        return new FormatContract(
                new Subject(
                        subject.extension(),
                        subject.refusedTypes().or(types),
                        subject.refusedValues(),
                        subject.seeds()),
                leftOut);
    }

    /**
     * Names values that the format cannot hold, and which must fail a write. The predicate is given each value that is
     * not null, at any depth and up to the whole row, with its type, in the form that {@link Values} uses.
     */
    public FormatContract refusingValues(BiPredicate<Type, Object> values) {
        return new FormatContract(
                new Subject(
                        subject.extension(),
                        subject.refusedTypes(),
                        subject.refusedValues().or(values),
                        subject.seeds()),
                leftOut);
    }

    /** Sets how many random schemas each random check tries. The default is 25. */
    public FormatContract seeds(int count) {
        if (count < 1) {
            throw new ValidationException("seeds: at least one is needed, not " + count);
        }
        return new FormatContract(
                new Subject(subject.extension(), subject.refusedTypes(), subject.refusedValues(), count), leftOut);
    }

    /** Leaves out a check, by its {@link Check#name}, that the format cannot pass by its nature. */
    public FormatContract without(String name) {
        List<String> names = checks().stream().map(Check::name).toList();
        if (!names.contains(name)) {
            throw new ValidationException("there is no check " + Messages.quote(name) + "; there are: " + names);
        }
        return new FormatContract(
                subject, Stream.concat(leftOut.stream(), Stream.of(name)).toList());
    }

    /** Returns the checks, so that each can be a test of its own. */
    public List<Check> checks() {
        return Stream.of(ValueChecks.ALL, SchemaChecks.ALL, FileChecks.ALL)
                .flatMap(List::stream)
                .filter(clause -> !leftOut.contains(clause.name()))
                .map(clause -> new Check(subject, clause))
                .toList();
    }

    /**
     * Runs the checks.
     *
     * @throws AssertionError from the first that fails
     */
    public void verify() {
        checks().forEach(Check::run);
    }

    /** One behaviour of a format. It works in a temporary folder, which it removes. */
    public static final class Check implements Runnable {
        private final Subject subject;
        private final Clause clause;

        private Check(Subject subject, Clause clause) {
            this.subject = subject;
            this.clause = clause;
        }

        /** States the behaviour: {@code awkward text stays as it is}. */
        public String name() {
            return clause.name();
        }

        /** Throws an {@link AssertionError} if the format does not behave so. */
        @Override
        public void run() {
            try {
                Path folder = Files.createTempDirectory("schemas-contract");
                try {
                    clause.body().check(new Trial(subject, folder));
                } catch (RuntimeException | AssertionError | IOException e) {
                    throw new AssertionError(this + ": " + e.getMessage(), e);
                } finally {
                    remove(folder);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        private static void remove(Path folder) throws IOException {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }

        @Override
        public String toString() {
            return subject.extension() + ": " + name();
        }
    }
}
