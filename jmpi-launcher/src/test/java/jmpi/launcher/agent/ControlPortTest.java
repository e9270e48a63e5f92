package jmpi.launcher.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import jmpi.internal.control.AgentTicket;
import jmpi.internal.control.ControlFrames;
import jmpi.internal.control.FromRank;
import org.junit.jupiter.api.Test;

class ControlPortTest implements ControlPort.Listener {
  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();

  @Test
  void strangersAreDroppedAndARankStillGetsIn() throws Exception {
    List<Socket> silent = new ArrayList<>();
    try (ControlPort port = new ControlPort("job", Map.of(3, new LocalRank(3)), this)) {
      AgentTicket ticket = port.ticket();
      Random random = new Random(3);
      for (int i = 0; i < 20; i++) {
        try (Socket stranger = connect(ticket)) {
          byte[] garbage = new byte[32 + random.nextInt(1000)];
          random.nextBytes(garbage);
          stranger.getOutputStream().write(garbage);
          assertDropped(stranger);
        }
      }
      for (int i = 0; i < 300; i++) {
        silent.add(connect(ticket));
      }
      assertDropped(silent.getFirst());

      try (Socket rank = join(ticket, 3)) {
        AgentTicket.expect(ticket.agentWord(), rank.getInputStream());
        try (Socket again = join(ticket, 3);
            Socket unknown = join(ticket, 4)) {
          assertDropped(again);
          assertDropped(unknown);
        }
        rank.getOutputStream().write(ControlFrames.encode(new FromRank.Closed()));
      }

      assertThat(List.of(events.take(), events.take(), events.take()))
          .containsExactly("connected 3", "Closed", "disconnected 3");
    } finally {
      for (Socket socket : silent) {
        socket.close();
      }
    }
  }

  private static Socket connect(AgentTicket ticket) throws IOException {
    return new Socket(InetAddress.ofLiteral("127.0.0.1"), ticket.port());
  }

  private static Socket join(AgentTicket ticket, int rank) throws IOException {
    Socket socket = connect(ticket);
    AgentTicket.show(ticket.rankWord(), socket.getOutputStream());
    new DataOutputStream(socket.getOutputStream()).writeInt(rank);
    return socket;
  }

  private static void assertDropped(Socket socket) throws IOException {
    int answer;
    try {
      answer = socket.getInputStream().read();
    } catch (SocketException reset) {
      answer = -1;
    }
    assertThat(answer).isEqualTo(-1);
  }

  @Override
  public void connected(LocalRank rank) {
    events.add("connected " + rank.number);
  }

  @Override
  public void received(LocalRank rank, FromRank message) {
    events.add(message.getClass().getSimpleName());
  }

  @Override
  public void disconnected(LocalRank rank) {
    events.add("disconnected " + rank.number);
  }
}
