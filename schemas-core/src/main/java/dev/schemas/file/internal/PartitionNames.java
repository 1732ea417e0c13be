package dev.schemas.file.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Misfit;
import dev.schemas.text.TextParser;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells and reads folder names such as {@code country=DE}, as Hive does. */
public final class PartitionNames {
    /** What stands for null. */
    public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private static final String ESCAPED = "\"#%'*/:=?[\\]^{";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
    private static final int LONGEST_NAME = 255;

    private PartitionNames() {}

    /** Tells whether a folder's name is a key and a value. */
    public static boolean isPartition(String name) {
        return name.indexOf('=') > 0;
    }

    public static String key(String name) {
        return unescape(name.substring(0, name.indexOf('=')));
    }

    public static @Nullable String value(String name) {
        String value = name.substring(name.indexOf('=') + 1);
        return value.equals(NULL) ? null : unescape(value);
    }

    /**
     * Returns the folder's name for a value in its plain text.
     *
     * @throws Misfit if the value would not read back from it
     */
    public static String folder(Field field, @Nullable String text) {
        if (text != null && (text.isEmpty() || text.equals(NULL))) {
            throw new Misfit(
                    text,
                    "cannot name a partition, since other tools would read it as null; set another value, or filter the"
                            + " row out");
        }
        String name = spell(field, text);
        if (name.getBytes(UTF_8).length > LONGEST_NAME) {
            throw new Misfit(
                    text, "is too long to name a partition: a folder's name has at most " + LONGEST_NAME + " bytes");
        }
        return name;
    }

    /** Returns the one name for all spellings of a folder's value: {@code month=3} for {@code Month=03}. */
    public static String canonical(Field field, String name) {
        return spell(field, plain(field, value(name)));
    }

    /**
     * Returns the plain text of a value that is spelt plainly or by the field's pattern. Text that is no such value
     * stays as it is.
     */
    static @Nullable String plain(Field field, @Nullable String text) {
        if (text == null || field.type() == Scalar.TEXT || field.type().isNested()) {
            return text;
        }
        Field plain = field.without(Trait.Format.class);
        Vector value = parse(plain, text);
        value = value == null && field.has(Trait.Format.class) ? parse(field, text) : value;
        return value == null ? text : TextPrinter.of(plain).print(value).string(0);
    }

    static @Nullable Vector parse(Field field, String text) {
        VectorBuilder value = VectorBuilder.of(field.type(), 1);
        try {
            TextParser.of(field).append(value, text);
            return value.build();
        } catch (Misfit other) {
            return null;
        }
    }

    private static String spell(Field field, @Nullable String text) {
        if (text == null) {
            return escape(field.column()) + "=" + NULL;
        }
        // Hive and Spark know a timestamp only with a space in it.
        boolean clock = field.type() instanceof TimeType time && time.kind() == TimeType.Kind.DATE_TIME;
        return escape(field.column()) + "=" + escape(clock ? text.replace('T', ' ') : text);
    }

    private static String escape(String text) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == 0x7f || ESCAPED.indexOf(c) >= 0) {
                name.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
            } else {
                name.append(c);
            }
        }
        return name.toString();
    }

    /** Hive escapes only ASCII. Other escapes come from tools such as DuckDB and Arrow, and are UTF-8. */
    private static String unescape(String name) {
        return ESCAPES.matcher(name).replaceAll(run -> {
            byte[] bytes = HexFormat.of().withPrefix("%").parseHex(run.group());
            try {
                return Matcher.quoteReplacement(
                        UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
            } catch (CharacterCodingException notUtf8) {
                return Matcher.quoteReplacement(new String(bytes, StandardCharsets.ISO_8859_1));
            }
        });
    }
}
