package dev.schemas.parquet.internal.read;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.StoredAs;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fits a file's schema to what a job declares: where stored values can be understood in several ways, the declared
 * type decides, and the fields of structs that no declared field takes are left unread.
 */
public final class Tailoring {
    private final String place;

    private Tailoring(String place) {
        this.place = place;
    }

    public static Shape.Struct toRequest(Shape.Struct root, RowType declared, String place) {
        return new Tailoring(place).fields(root, declared, null);
    }

    /** The holder is the outermost declared field that is sensitive, or else the nearest one. */
    private Shape fit(Shape shape, Type declared, Field holder) {
        if (shape instanceof Shape.Leaf leaf) {
            Field field = leaf.field()
                    .withType(leafType(leaf, declared))
                    .withName(holder.name())
                    .withOwner(holder.owner());
            for (Trait trait : holder.traits()) {
                field = trait instanceof Trait.Sensitive || trait instanceof Trait.Truncate ? field.with(trait) : field;
            }
            return leaf.withField(field);
        }
        if (shape instanceof Shape.Repeated list && !list.isMap() && declared instanceof ListType type) {
            return list.withMembers(List.of(fit(list.element(), type.element(), holder)));
        }
        if (shape instanceof Shape.Repeated map && map.isMap() && declared instanceof MapType type) {
            return map.withMembers(List.of(
                    fit(map.members().get(0), type.key(), holder),
                    fit(map.members().get(1), type.value(), holder)));
        }
        return shape instanceof Shape.Struct struct && declared instanceof RowType row
                ? fields(struct, row, holder)
                : shape;
    }

    private Shape.Struct fields(Shape.Struct struct, RowType declared, @Nullable Field holder) {
        ColumnMatch match = ColumnMatch.of(place, struct.type().columns(), declared);
        List<Shape> children = new ArrayList<>();
        struct.children().forEach(child -> children.add(new Shape.Unread(child.field())));
        boolean anyRead = false;
        for (int i = 0; i < declared.size(); i++) {
            int column = match.columnOf(i);
            if (column >= 0) {
                Field field = declared.field(i);
                boolean hidden = holder != null && holder.has(Trait.Sensitive.class);
                children.set(
                        column,
                        fit(
                                struct.children().get(column),
                                field.type(),
                                hidden ? field.with(new Trait.Sensitive()) : field));
                anyRead = true;
            }
        }
        // Some column must tell where the struct is null.
        return anyRead ? struct.withChildren(children) : struct;
    }

    private static Type leafType(Shape.Leaf leaf, Type declared) {
        Type stored = leaf.field().type();
        StoredAs storedAs = leaf.storedAs();
        if (storedAs.form() == StoredAs.Form.NOTHING) {
            return declared;
        }
        if (storedAs.physical() == Physical.INT96) {
            return declared instanceof TimeType time && time.kind() != TimeType.Kind.TIME ? time : stored;
        }
        if (storedAs.form() != StoredAs.Form.PLAIN
                || stored instanceof DecimalType
                || !storedAs.physical().isBytes()) {
            return stored;
        }
        if (declared == Scalar.BINARY
                || (declared == Scalar.UUID && stored == Scalar.BINARY && storedAs.width() == 16)) {
            return declared;
        }
        if (stored.equals(declared) || (stored instanceof TimeType && declared instanceof TimeType)) {
            return stored;
        }
        boolean isPackedUuid = stored == Scalar.UUID && storedAs.width() == 16;
        return isPackedUuid || (stored == Scalar.BINARY && !declared.isTextual()) ? stored : Scalar.TEXT;
    }
}
