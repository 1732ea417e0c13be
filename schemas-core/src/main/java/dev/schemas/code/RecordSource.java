package dev.schemas.code;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.TableSchema;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/**
 * Spells a row type as the source of a {@code @Schema} record, with its nested records and enums inside it. The source
 * is ASCII, and compiles whatever the columns are called. Immutable: each option returns a new value.
 */
public final class RecordSource {
    /** The most components that the JVM lets a record have. */
    public static final int MAX_COMPONENTS = 254;

    private final TableSchema table;
    private final String name;
    private final String packageName;
    private final String comment;

    private RecordSource(TableSchema table, String name, String packageName, String comment) {
        this.table = table;
        this.name = name;
        this.packageName = packageName;
        this.comment = comment;
    }

    /** Starts on a record in no package that is named after its table: {@code FlightDelays} for {@code flight_delays}. */
    public static RecordSource of(TableSchema table) {
        return new RecordSource(table, nameFor(table.name()), "", "");
    }

    /** Makes the name of a record from any text. */
    public static String nameFor(String text) {
        String name = Identifiers.capitalized(text);
        return name.isEmpty() || Character.isDigit(name.charAt(0)) ? "Data" + name : name;
    }

    /** Tells whether Java takes a text as the name of a record. */
    public static boolean isRecordName(String name) {
        return isPackageName(name) && !name.matches(".*\\..*|var|yield|record|sealed|permits");
    }

    /** Tells whether Java takes a text as the name of a package. */
    public static boolean isPackageName(String name) {
        return SourceVersion.isName(name) && name.codePoints().noneMatch(Character::isIdentifierIgnorable);
    }

    /** Sets the record's name, which must be one that {@link #isRecordName} takes. */
    public RecordSource named(String name) {
        if (!isRecordName(name)) {
            throw new ValidationException(Messages.quote(name) + " cannot be the name of a record");
        }
        return new RecordSource(table, name, packageName, comment);
    }

    public RecordSource inPackage(String packageName) {
        if (!isPackageName(packageName)) {
            throw new ValidationException(Messages.quote(packageName) + " cannot be the name of a package");
        }
        return new RecordSource(table, name, packageName, comment);
    }

    /** Puts plain text in a comment above the record. */
    public RecordSource comment(String comment) {
        return new RecordSource(table, name, packageName, comment);
    }

    /**
     * Returns the source file. Of more than {@link #MAX_COMPONENTS} columns the record takes the first, and records
     * inside it take the others; a comment says so.
     *
     * @throws ValidationException if no record can have a field's type
     */
    public String text() {
        Declarations declarations = new Declarations(name);
        String declaration = declarations.top(table);
        String imports = declarations.imports().stream()
                .map(type -> "import " + type + ";\n")
                .collect(Collectors.joining());
        // Two backslashes cannot start a Unicode escape, which might end the line.
        String lines = comment.lines()
                .map(line ->
                        "// " + line.replaceAll("(?<!\\\\)((?:\\\\\\\\)*+\\\\)(?=u|[^\\p{ASCII}])", "$1\\\\") + "\n")
                .collect(Collectors.joining());
        return SourceText.ascii((packageName.isEmpty() ? "" : "package " + packageName + ";\n\n") + imports + "\n"
                + lines + declaration);
    }
}
