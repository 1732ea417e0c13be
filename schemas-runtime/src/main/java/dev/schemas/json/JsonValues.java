package dev.schemas.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.batch.Faults;
import dev.schemas.bind.Documents;
import dev.schemas.type.Field;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.io.IOException;

/** Parses JSON that is held in a column, by the rules with which the same value is read from a file. */
public final class JsonValues {
    private static final Settings SETTINGS = new Settings();
    private static final JsonFactory FACTORY = SETTINGS.newFactory();

    private JsonValues() {}

    /** Returns the type that {@link #parse} gives: the same, with no value required and no rules. */
    public static Type storedType(Type declared) {
        return Documents.stored(declared);
    }

    /** Converts texts of one JSON value each. A text that is no value of the field is reported. */
    public static Vector parse(Field field, BytesVector texts, Faults faults) {
        Collector values = new Reading(SETTINGS, 0, null).collectorOf(field);
        for (int row = 0; row < texts.size(); row++) {
            if (texts.isNull(row)) {
                values.appendNull();
            } else if (!read(texts, row, values)) {
                values.truncate(row);
                values.appendNull();
                faults.report(row, null, "is not one valid JSON value");
            }
        }
        return values.build(faults);
    }

    private static boolean read(BytesVector texts, int row, Collector values) {
        try (Tokens in = Tokens.of(FACTORY, texts.data(), texts.offsets()[row], texts.offsets()[row + 1])) {
            JsonToken first = in.parser().nextToken();
            if (first != null) {
                values.read(in, first);
            }
            return first != null && in.parser().nextToken() == null;
        } catch (IOException invalid) {
            return false;
        }
    }
}
