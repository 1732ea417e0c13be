package dev.schemas.json;

import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.VectorBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A format with JSON's objects and arrays and single values of its own, such as BSON, for {@link EncodedRows}. */
public interface Encoding {
    /** Starts before the object that a row's bytes hold. */
    TokenStream tokens(ByteBuffer row);

    /** Returns the reader of a field that is not nested. If its type is {@code inferred}, other kinds do not fit. */
    ValueReader reader(Field field, boolean inferred);

    /** Starts to infer the type of the single values at one path. */
    ValueTypes valueTypes();

    /** Says how to infer from every row, for a message: {@code say inferFromAllRows()}. */
    String scanAll();

    /** Used on one thread at a time. */
    @FunctionalInterface
    interface ValueReader {
        /**
         * Appends the current value. For {@link Scalar#JSON} that may be null, or an object or array, which is read to
         * its end.
         *
         * @throws Misfit if it does not fit the field
         */
        void append(TokenStream in, VectorBuilder out) throws IOException;
    }

    /** What some single values have shown. Offering them a second time changes nothing. */
    interface ValueTypes {
        void offer(TokenStream in);

        /** Returns the type that keeps every value. With {@code sampled}, it leaves room for the values not seen. */
        Type type(boolean sampled);
    }
}
