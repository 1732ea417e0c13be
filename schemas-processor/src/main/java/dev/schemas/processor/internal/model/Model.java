package dev.schemas.processor.internal.model;

import com.palantir.javapoet.ClassName;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import java.util.List;
import java.util.Locale;

/**
 * A type that is marked {@code @Schema}.
 *
 * @param handWritten whether its constructor may do more than assign the fields
 * @param comment its Javadoc as plain text; may be empty
 */
public record Model(
        ClassName name,
        boolean isPublic,
        String tableName,
        List<String> targets,
        List<Property> properties,
        boolean handWritten,
        String comment) {

    /** Returns the class that is generated for a type: {@code OrderSchema}. */
    public static ClassName schemaClass(ClassName type) {
        return ClassName.get(type.packageName(), type.simpleName() + "Schema");
    }

    /** Returns the constant in that class: {@code ORDER}. */
    public static String constant(ClassName type) {
        return Names.snakeCase(type.simpleName()).toUpperCase(Locale.ROOT);
    }

    public TableSchema table() {
        return new TableSchema(
                tableName, new RowType(properties.stream().map(Property::field).toList()));
    }

    public boolean isUnion() {
        return properties.get(0).field().has(Trait.Case.class);
    }
}
