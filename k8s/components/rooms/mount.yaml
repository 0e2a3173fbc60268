apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: ddz
          env:
            - {name: DDZ_ROOMS_FILE, value: /etc/ddz/rooms.toml}
          volumeMounts:
            - {name: rooms, mountPath: /etc/ddz}
      volumes:
        - name: rooms
          configMap: {name: ddz-rooms}
