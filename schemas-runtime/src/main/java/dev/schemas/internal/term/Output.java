package dev.schemas.internal.term;

import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** A field of a step's result, and how it is computed. */
public record Output(Field field, Term term) implements Serializable {
    /** Returns the outputs that keep a row as it is. */
    public static List<Output> identity(RowType row) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> new Output(row.field(i), Term.Column.of(row, i)))
                .toList();
    }

    /** Returns the outputs that keep the members of a struct as they are. */
    public static List<Output> membersOf(Term struct) {
        RowType row = (RowType) struct.type();
        return IntStream.range(0, row.size())
                .mapToObj(i -> new Term.Member(struct, i))
                .map(member -> new Output(member.field().withNullable(member.nullable()), member))
                .toList();
    }

    /** Returns a new field that belongs to no record. */
    public static Output named(String name, Term term) {
        return computed(Field.required(name, term.type()), term);
    }

    /** Returns a field under the names of {@code like}, whose other traits no longer hold for the new values. */
    public static Output computed(Field like, Term term) {
        List<Trait> traits = term.isSensitive() ? List.of(new Trait.Sensitive()) : List.of();
        return new Output(
                new Field(like.name(), like.column(), term.type(), term.nullable(), like.owner(), traits), term);
    }

    public static RowType rowType(List<Output> outputs) {
        return new RowType(outputs.stream().map(Output::field).toList());
    }

    public static List<Term> terms(List<Output> outputs) {
        return outputs.stream().map(Output::term).toList();
    }

    /** Returns the same values under another name, which belongs to no record. */
    public Output renamed(String name) {
        return new Output(field.withName(name).withColumn(name).withOwner(null).without(Trait.RenamedFrom.class), term);
    }
}
