/**
 * Sends a stream from one RTCPeerConnection to another in this page. A real app has the
 * second in another browser, and passes the descriptions and candidates through its server.
 * @param {MediaStream} stream
 */
export async function loopback(stream) {
  const caller = new RTCPeerConnection();
  const callee = new RTCPeerConnection();
  const close = () => {
    caller.close();
    callee.close();
  };
  caller.onicecandidate = ({ candidate }) => candidate && callee.addIceCandidate(candidate);
  callee.onicecandidate = ({ candidate }) => candidate && caller.addIceCandidate(candidate);
  const connected = new Promise((resolve, reject) => {
    const fail = () => reject(new Error('The two ends could not connect. Check the network and firewall.'));
    setTimeout(fail, 20000); // with no network at all, there is not even a failure
    callee.onconnectionstatechange = () => {
      if (callee.connectionState === 'connected') resolve(undefined);
      if (callee.connectionState === 'failed') fail();
    };
  });

  for (const track of stream.getTracks()) caller.addTrack(track, stream);
  const offer = await caller.createOffer();
  await Promise.all([caller.setLocalDescription(offer), callee.setRemoteDescription(offer)]);
  const answer = await callee.createAnswer();
  await Promise.all([callee.setLocalDescription(answer), caller.setRemoteDescription(answer)]);
  await connected.catch((error) => {
    close();
    throw error;
  });
  return { received: new MediaStream(callee.getReceivers().map(({ track }) => track)), close };
}
