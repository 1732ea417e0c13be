package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainTokensTest {
    private static final JsonFactory FACTORY = new Settings().newFactory();
    private static final List<String> SOUND = List.of(
            "{'id':0,'a':-12.50e+3,'b':'größer 東京','c':null,'d':[true,false,[],{}],'e':{'id':123456789012345678}}",
            "{ 'id' : 'a\\'b\\\\\\u00e9\\n' ,\t'\\u0069d':\r\n[ 1 , -0 , 2E7 , 0.1 ] , '' : '' }");
    private static final String PIECES = "{}[]:,\"\\-+.eE0019 \t\n\0\u007fntfu/é";

    @Test
    void soundRowsAreTakenAsJacksonTakesThem() {
        for (String row : SOUND) {
            assertThat(plain(Fixtures.json(row))).isNotEmpty().isEqualTo(jackson(Fixtures.json(row)));
        }
    }

    @Test
    void aChangedRowIsTakenExactlyWhenJacksonTakesIt() {
        Random random = new Random(1);
        int taken = 0;
        for (int round = 0; round < 60_000; round++) {
            StringBuilder row = new StringBuilder(Fixtures.json(SOUND.get(round % 2)));
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                int at = 1 + random.nextInt(row.length() - 1);
                int piece = random.nextInt(PIECES.length());
                row.replace(at, at + random.nextInt(2), PIECES.substring(piece, piece + random.nextInt(2)));
            }
            List<String> tokens = plain(row.toString());
            assertThat(tokens).as(row.toString()).isEqualTo(jackson(row.toString()));
            taken += tokens.isEmpty() ? 0 : 1;
        }
        assertThat(taken).isBetween(5_000, 55_000);
    }

    @Test
    void nestingPastWhatALongHoldsIsLeftToJackson() {
        assertThat(plain("{\"a\":" + "[".repeat(63) + "]".repeat(63) + "}")).isNotEmpty();
        assertThat(plain("{\"a\":" + "[".repeat(64) + "]".repeat(64) + "}")).isEmpty();
    }

    /** What follows the row in its array must not be read. */
    private static List<String> plain(String row) {
        PlainTokens in = new PlainTokens(FACTORY, (row + "\"}").getBytes(UTF_8)).over(0, row.getBytes(UTF_8).length);
        List<String> tokens = walk(in);
        return in.isAtEnd() ? tokens : List.of();
    }

    private static List<String> jackson(String row) {
        byte[] bytes = row.getBytes(UTF_8);
        try (Tokens in = Tokens.of(FACTORY, bytes, 0, bytes.length)) {
            List<String> tokens = walk(in);
            return in.position() == bytes.length ? tokens : List.of();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static List<String> walk(TokenStream in) {
        List<String> tokens = new ArrayList<>();
        try {
            walk(in, in.nextToken(), tokens);
            return tokens;
        } catch (IOException refused) {
            return List.of();
        }
    }

    private static void walk(TokenStream in, JsonToken token, List<String> out) throws IOException {
        out.add(token + (token.isScalarValue() ? in.getText() : ""));
        if (token == JsonToken.START_ARRAY) {
            for (JsonToken next = in.nextToken(); next != JsonToken.END_ARRAY; next = in.nextToken()) {
                walk(in, next, out);
            }
        }
        while (token == JsonToken.START_OBJECT) {
            boolean isId = in.nextFieldName(new SerializedString("id"));
            if (in.currentToken() != JsonToken.FIELD_NAME) {
                break;
            }
            out.add(isId ? "id" : in.currentName());
            walk(in, in.nextToken(), out);
        }
        out.add("end");
    }
}
