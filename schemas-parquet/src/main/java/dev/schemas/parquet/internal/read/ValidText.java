package dev.schemas.parquet.internal.read;

import dev.schemas.batch.Faults;
import dev.schemas.bind.Conversion;
import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.text.Utf8;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Checks that the values of one column are UTF-8, and those of its dictionary only once. Safe on any thread. */
final class ValidText implements Conversion {
    private volatile @Nullable BytesVector validDictionary;

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Vector apply(Vector values, Faults faults) {
        if (values instanceof DictionaryVector encoded && encoded.dictionary() == validDictionary) {
            return values;
        }
        BytesVector source = Entries.of(values).source();
        if (Utf8.isValid(source)) {
            validDictionary = values instanceof DictionaryVector ? source : validDictionary;
            return values;
        }
        BytesVector flat = values.asBytes();
        BytesBuilder out = new BytesBuilder(flat.size());
        for (int row = 0; row < flat.size(); row++) {
            if (flat.isNull(row) || Utf8.isValid(flat.data(), flat.offsets()[row], flat.offsets()[row + 1])) {
                out.appendRange(flat, row, row + 1);
            } else {
                faults.report(
                        row, flat.string(row), "is not valid UTF-8; declare the field as byte[] to read it as it is");
                out.append("");
            }
        }
        return out.build();
    }
}
