package dev.schemas.internal.function;

import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds structs and lists from terms. */
public final class Composites {
    private Composites() {}

    /** Returns a struct that is never null. */
    public static Term struct(List<Output> members) {
        return new Term.Apply(
                "struct",
                Output.rowType(members),
                false,
                Output.terms(members),
                false,
                in -> new StructVector(
                        in.size(),
                        IntStream.range(0, in.count()).mapToObj(in::get).toList(),
                        null));
    }

    /** Returns a struct with other members, which is null where {@code original} is. Those rows cannot fail. */
    public static Term rebuilt(Term original, List<Output> members) {
        List<Term> terms = Stream.concat(Stream.of(original), Output.terms(members).stream())
                .toList();
        return new Term.Apply("", Output.rowType(members), original.nullable(), terms, false, in -> {
            Vector struct = in.get(0);
            List<Vector> children = IntStream.range(1, in.count())
                    .mapToObj(i -> in.get(i, row -> !struct.isNull(row)))
                    .toList();
            StructVector result = new StructVector(in.size(), children, null);
            return struct.nulls() == null ? result : result.withNulls(struct.nulls());
        });
    }

    /** Returns a list of the values, brought to one type. */
    public static Term list(List<Term> values) {
        List<Term> elements = Coercion.unify(values);
        Type element = elements.get(0).type();
        ListType type = new ListType(element, elements.stream().anyMatch(Term::nullable));
        return new Term.Apply("list", type, false, elements, false, in -> {
            int width = in.count();
            Vector columns = VectorBuilder.concat(
                    element, IntStream.range(0, width).mapToObj(in::get).toList());
            int[] picks = new int[columns.size()];
            Arrays.setAll(picks, i -> i % width * in.size() + i / width);
            int[] offsets = new int[in.size() + 1];
            Arrays.setAll(offsets, row -> row * width);
            return new ListVector(in.size(), offsets, columns.gather(picks, picks.length), null);
        });
    }

    /** Views a map as the list of its entries, each a struct of {@code key} and {@code value}. */
    public static Term entries(Term map) {
        MapType type = (MapType) map.type();
        RowType entry = RowType.of(
                Field.required("key", type.key()),
                Field.required("value", type.value()).withNullable(type.valueNullable()));
        return Term.total(
                "entries",
                new ListType(entry, false),
                List.of(map),
                in -> in.get(0).asMaps().entries());
    }
}
